"""Make the data, train and export: python -m tools.training.likeness PHOTOS"""

import argparse
from pathlib import Path

from tools.scenes.cache import cached
from tools.training.likeness.data import real_people, rendered_families
from tools.training.likeness.network import train


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder of CC-BY faces with a manifest.csv")
    parser.add_argument("--out", type=Path, default=Path("models/likeness.onnx"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--families", type=int, default=800, help="of three, to render")
    parser.add_argument("--steps", type=int, default=6000)
    args = parser.parse_args()
    real = cached("likeness/real", lambda: real_people(args.photos))
    rendered = cached(
        f"likeness/rendered-{args.families}", lambda: rendered_families(args.families)
    )
    print(f"{len(real)} real people, {len(rendered)} rendered families", flush=True)
    train(real, rendered, args.steps, args.seed, args.out)


if __name__ == "__main__":
    main()
