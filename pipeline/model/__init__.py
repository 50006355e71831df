"""What the stages hand each other. Lengths are points, measured down from the top left."""
