import random


class Scripted(random.Random):
    """Dice that show the given faces in order. A random pick takes the first things."""

    def __init__(self, *faces):
        super().__init__()
        self.faces = list(faces)

    def then(self, *faces):
        self.faces.extend(faces)

    def randint(self, low, high):
        assert self.faces, f"an unscripted d{high} was rolled"
        face = self.faces.pop(0)
        assert low <= face <= high, f"{face} was scripted for a d{high}"
        return face

    def sample(self, population, k):
        return list(population)[:k]

    def choice(self, options):
        return options[0]
