def dice(sides, *faces):
    """Dice that give these faces in turn, and fail the test if another die is thrown or one of another size."""
    left = list(faces)

    def throw(asked):
        assert asked == sides
        assert left, "an unscripted die was thrown"
        return left.pop(0)

    return throw


NO_DICE = dice(None)
