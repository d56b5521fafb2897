"""What a snapshot must be like before it is run. Matching hashes prove nothing, since a forger can make them."""
