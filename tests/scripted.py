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


class Loaded(Scripted):
    """Shows the scripted faces first, and seeded ones when there are none."""

    def __init__(self, seed):
        super().__init__()
        self.chance = random.Random(seed)

    def randint(self, low, high):
        return super().randint(low, high) if self.faces else self.chance.randint(low, high)
