"""Make the data, train and export: python -m tools.training.nose PHOTOS"""

import argparse
from pathlib import Path

import numpy as np

from tools.training.nose.data import example, gather
from tools.training.nose.network import train


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder of CC-BY faces with a manifest.csv")
    parser.add_argument("--out", type=Path, default=Path("models/nose.onnx"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rendered", type=int, default=7500, help="heads to render")
    parser.add_argument("--examples", type=int, default=125_000)
    parser.add_argument("--epochs", type=int, default=6)
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    stock = gather(args.photos, args.rendered, rng)
    print(f"{len(stock.real)} real heads, {len(stock.touched)} rendered touches", flush=True)
    train([example(stock, rng) for _ in range(args.examples)], args.epochs, args.seed, args.out)


if __name__ == "__main__":
    main()
