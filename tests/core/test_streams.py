import pytest

from sensewalk.core.streams import Ahead


def test_reading_ahead_is_bounded_and_an_error_waits_for_its_turn():
    made = []

    def items():
        for number in range(5):
            made.append(number)
            yield number
        raise ValueError("the sixth")

    ahead = Ahead(items(), 6, lambda item: 2)
    assert ([ahead.advance() for _ in range(4)], made) == ([True, True, True, False], [0, 1, 2])
    assert [next(ahead) for _ in range(3)] == [0, 1, 2]
    assert [ahead.advance() for _ in range(4)] == [True, True, False, False]
    assert [next(ahead), next(ahead)] == [3, 4]
    with pytest.raises(ValueError, match="sixth"):
        next(ahead)
