"""T28: values from the d100 game."""

from rules.model.sheet import MAX_DIFFICULTY, Grade

DIFFICULTIES = range(4, MAX_DIFFICULTY + 1)


def difficulty_of(bonus: int) -> int:
    return min(max(10 - bonus // 5, DIFFICULTIES[0]), DIFFICULTIES[-1])


def grade_of(rating: int) -> Grade:
    grades = list(Grade)
    return grades[min(max(rating // 10 - 2, 0), len(grades) - 1)]
