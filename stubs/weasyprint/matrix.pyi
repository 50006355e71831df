class Matrix(list[list[float]]):
    values: tuple[float, ...]
    invert: Matrix
    def __init__(
        self, a: float = 1, b: float = 0, c: float = 0, d: float = 1, e: float = 0, f: float = 0
    ) -> None: ...
    def transform_point(self, x: float, y: float) -> tuple[float, float]: ...
