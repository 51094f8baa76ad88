"""Make the data, train and export: python -m tools.training.tongue PHOTOS"""

import argparse
from pathlib import Path

import numpy as np
import torch

from tools.training.tongue.data import examples
from tools.training.tongue.network import TongueNetwork
from tools.training.tongue.stock import gather
from tools.training.tongue.training import export, train


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder of CC-BY faces with a manifest.csv")
    parser.add_argument("--out", type=Path, default=Path("models/tongue.onnx"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--others", type=int, default=3000, help="seeds for rendered heads")
    parser.add_argument("--tongues", type=int, default=1800, help="tongues to render")
    parser.add_argument("--mouths", type=int, default=62_000)
    parser.add_argument("--epochs", type=int, default=4)
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    stock = gather(args.photos, args.others, args.tongues, rng)
    print(f"{len(stock.real)} real heads, {len(stock.tongues)} rendered tongues", flush=True)
    torch.manual_seed(args.seed)
    network = TongueNetwork()
    network.load_pretrained()
    data = [example for _ in range(args.mouths) for example in examples(stock, rng)]
    train(network, data, args.epochs)
    export(network, args.out)


if __name__ == "__main__":
    main()
