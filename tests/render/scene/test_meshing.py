import numpy as np
import pytest

from blocks.catalogue import DIRECTIONS, load_catalogue
from render.play.hotbar import stock
from render.scene.appearances import Appearances
from render.scene.camera import Camera, in_sight
from render.scene.greedy import MOST_VERTICES, OPAQUE, PADDED, SIDE, mesh_cells
from render.scene.meshing import MESHES_PER_FRAME, Mesher
from render.scene.veil import NO_VEIL, Veil
from scrambox import Sandbox
from world.space import FACES, Box


@pytest.mark.parametrize("share", [0.05, 0.5, 0.95])
def test_the_triangles_cover_each_open_face_once_and_face_outwards(share):
    random = np.random.default_rng(1)
    cells = ((random.random((PADDED,) * 3) < share) * random.integers(1, 3, (PADDED,) * 3)).astype(np.uint16)
    opacity, tiles = np.array([0, OPAQUE, OPAQUE], np.uint8), np.arange(18, dtype=np.uint16).reshape(3, 6)
    vertices = np.zeros((MOST_VERTICES, 8), np.uint8)
    count = mesh_cells(cells.ravel(), opacity, tiles, OPAQUE, np.zeros((SIDE, SIDE), np.int64), vertices)
    triangles = vertices[:count].reshape(-1, 3, 8).astype(int)
    areas = np.cross(triangles[:, 1, :3] - triangles[:, 0, :3], triangles[:, 2, :3] - triangles[:, 0, :3]) / 2
    for face, step in enumerate(FACES):
        facing = np.roll(cells, np.negative(step), (0, 1, 2))
        for block in (1, 2):
            open_faces = ((cells == block) & (facing == 0))[1:-1, 1:-1, 1:-1].sum()
            assert areas[triangles[:, 0, 5] == tiles[block, face]].sum(axis=0).tolist() == [
                open_faces * s for s in step
            ]


def contents(mesh):
    return mesh and (mesh.vertices.tobytes(), mesh.fittings.tobytes())


def test_edits_give_the_meshes_that_a_fresh_start_would():
    chunks = frozenset((x, z) for x in (-1, 0) for z in (-1, 0))
    with Sandbox.new(seed=1) as box:
        appearances = Appearances(box.view.catalogue)
        mesher = Mesher(box.view, appearances)
        meshes = mesher.update(chunks)
        assert len(meshes[0, 3, 0].vertices) == 6, "level ground is one rectangle"
        for line in (
            "setblock 0 64 0 brick",
            "fill -2 47 -2 -1 63 -1 air",
            "setblock 15 64 15 glass",
            "undo",
            "setblock -1 70 0 pipe",
            "setblock 0 70 0 pump",
            "setblock 0 70 0 pump[facing=up]",
        ):
            box.do(line)
            meshes |= mesher.update(chunks)
            for section, fresh in Mesher(box.view, appearances).update(chunks).items():
                assert contents(fresh) == contents(meshes[section])
        assert mesher.update(chunks) == {}


def settled(mesher, chunks, veil):
    meshes = {}
    while changes := mesher.update(chunks, veil):
        meshes |= changes
    return meshes


def test_each_change_of_veil_gives_the_meshes_that_a_fresh_start_would():
    chunks = frozenset((x, z) for x in (-1, 0) for z in (-1, 0))
    with Sandbox.new(seed=1) as box:
        box.do("paste t0_pile -4 76 -4")
        appearances = Appearances(box.view.catalogue)
        mesher = Mesher(box.view, appearances)
        meshes = mesher.update(chunks)
        sides = [Veil(Box((-9, 76, -9), (x, 255, 9))) for x in (-3, -2, -1, 0, 1)]
        tops = [Veil(Box((-9, y, -9), (9, 255, 9)), xray=y == 80) for y in (82, 81, 80, 79, 78)]
        for veil in (*sides, Veil(xray=True), *tops, NO_VEIL):
            before = [contents(each) for each in meshes.values()]
            meshes |= settled(mesher, chunks, veil)
            assert [contents(each) for each in meshes.values()] != before
            for section, fresh in Mesher(box.view, appearances).update(chunks, veil).items():
                assert contents(fresh) == contents(meshes[section])


def test_the_xray_shows_a_buried_part_and_no_other_solid_face():
    with Sandbox.new(seed=1) as box:
        box.do("fill 3 20 3 8 25 8 concrete")
        box.do("setblock 5 22 5 condenser")
        mesher, chunks = Mesher(box.view, Appearances(box.view.catalogue)), frozenset({(0, 0)})
        assert mesher.update(chunks)[0, 1, 0] is None
        meshes = settled(mesher, chunks, Veil(xray=True))
        assert [(key, mesh.opaque_count) for key, mesh in meshes.items() if mesh and mesh.opaque_count] == [
            ((0, 1, 0), 36)
        ]
        assert (len(meshes[0, 1, 0].vertices), len(meshes[0, 3, 0].vertices)) == (36, 6), "only the surface is faint"


def test_an_edit_never_waits_behind_the_meshes_that_can():
    chunks = frozenset((x, z) for x in range(6) for z in range(6))
    with Sandbox.new(seed=1) as box:
        for x, z in chunks:
            box.do(f"setblock {16 * x + 8} {65 + x} {16 * z + 2 + z} brick")
        mesher = Mesher(box.view, Appearances(box.view.catalogue))
        mesher.update(chunks)
        box.do("setblock 2 90 2 condenser")
        changes = mesher.update(chunks, Veil(xray=True))
        assert changes[0, 5, 0].opaque_count == 36
        assert len(set(changes.values()) - {None}) == 1 + MESHES_PER_FRAME


def test_a_pipe_has_an_end_only_where_that_can_be_seen():
    def ends_at(veil):
        corners = Mesher(box.view, Appearances(box.view.catalogue)).update(frozenset({(0, 0)}), veil)[0, 4, 0].fittings
        xs = corners[:, 0].reshape(-1, 3)
        return {x for x in xs[np.ptp(xs, axis=1) < 1e-6, 0].round(3).tolist() if x.is_integer()}

    with Sandbox.new(seed=1) as box:
        box.do("fill 1 70 1 9 70 1 pipe[bore=0.5]")
        box.do("fill 7 70 1 9 70 1 pipe[bore=0.2]")
        assert ends_at(NO_VEIL) == {7}
        assert ends_at(Veil(Box((0, 64, 0), (3, 255, 5)))) == {4, 7}


def test_level_ground_is_meshed_once():
    with Sandbox.new(seed=1) as box:
        meshes = Mesher(box.view, Appearances(box.view.catalogue)).update(frozenset((x, 0) for x in range(9)))
        assert len([mesh for mesh in meshes.values() if mesh]) == 9
        assert len(set(meshes.values()) - {None}) == 1


def test_a_placeholder_takes_its_dye_and_many_names_take_few_tiles():
    looks = Appearances(load_catalogue())
    red, green, blue, _ = looks.images[looks.skin(looks.number("placeholder[name=red_bed]")).side].mean(axis=(0, 1))
    assert red > 2 * max(green, blue)
    assert 5 < len({looks.number(f"placeholder[name=block_{each}]") for each in range(60)}) <= 12


def test_a_piston_has_its_ram_on_the_side_that_it_faces():
    looks = Appearances(load_catalogue())
    for facing, step in DIRECTIONS.items():
        number = looks.number(f"piston[facing={facing}]")
        assert (looks.tiles[number] == looks.skin(number).top).tolist() == [face == step for face in FACES]


def test_every_block_on_offer_has_a_look_of_its_own():
    catalogue = load_catalogue()
    appearances, blocks = Appearances(catalogue), stock(catalogue)
    numbers = [appearances.number(block.text) for block in blocks]
    assert len({tuple(appearances.tiles[number]) for number in numbers}) == len(blocks)
    assert {block.name for block in blocks} == set(catalogue.types) - {"air"}


def test_the_camera_centres_what_it_looks_at_and_culls_what_is_behind():
    camera = Camera((1.0, 2.0, 3.0))
    camera.look_at((-19.0, 12.0, 43.0))
    matrix, offset = camera.matrix(16 / 9), np.array([-20.0, 10.0, 40.0])
    assert (matrix @ [*offset, 1])[:2] == pytest.approx([0, 0], abs=1e-9)
    assert in_sight(matrix, np.array([offset, -offset]), 8).tolist() == [True, False]
