"""How long a 16 × 16 soup lives, against its density. It needs NumPy and Matplotlib.

Run it with `python lifespans.py`, which writes `lifespans.png`.
"""

from multiprocessing import Pool

import matplotlib.pyplot as plt
import numpy as np

import petri_life as petri

DENSITIES = np.linspace(0.05, 0.95, 19)
SOUPS = 200


def lifespan(soup: petri.Board) -> int:
    census = soup.census()
    return census.generation if census.settled_at is None else census.settled_at


def main() -> None:
    soups = [petri.soup(16, 16, density, seed) for density in DENSITIES for seed in range(SOUPS)]
    with Pool() as pool:
        lifespans = np.reshape(pool.map(lifespan, soups), (len(DENSITIES), SOUPS))
    low, median, high = np.percentile(lifespans, [25, 50, 75], axis=1)

    figure, axes = plt.subplots(layout="constrained")
    axes.fill_between(DENSITIES, low, high, alpha=0.25, label="the middle half")
    axes.plot(DENSITIES, median, marker="o", label="median")
    axes.set(xlabel="Density", ylabel="Generations until it settles")
    axes.legend()
    figure.savefig("lifespans.png")
    print(f"The median is highest at a density of {DENSITIES[median.argmax()]:.0%}.")


if __name__ == "__main__":
    main()
