RC: River Crossing
