"""What can be seen of accidents and of a plant at work. Each picture is a function of the world and the time."""
