"""Clone a bot from the games that it played, and write the clone as an ONNX bot.

    matclash eval folkstyle heuristic random --games 20000 --save-games games.parquet
    python examples/clone_bot.py games.parquet --bot heuristic --out clone.onnx
    matclash eval folkstyle clone.onnx heuristic

Needs the extras `parquet` and `onnx`.
"""

import argparse
from collections.abc import Iterator

import pyarrow.compute
import pyarrow.parquet
import torch
from torch import nn

MINIBATCH = 256


class Clone(nn.Module):
    def __init__(self, observation_size: int, action_count: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(observation_size, 128),
            nn.ReLU(),
            nn.Linear(128, 128),
            nn.ReLU(),
            nn.Linear(128, action_count + 1),
        )

    def forward(self, observation: torch.Tensor, action_mask: torch.Tensor) -> tuple[torch.Tensor, ...]:
        outputs = self.layers(observation)
        return outputs[:, :-1].masked_fill(action_mask == 0, -1e9).softmax(dim=1), outputs[:, -1].tanh()


def minibatches(file: pyarrow.parquet.ParquetFile, bot: str | None) -> Iterator[list[torch.Tensor]]:
    """One row group is in memory at a time. A group holds few steps of many games, so it is shuffled."""
    for group in torch.randperm(file.num_row_groups).tolist():
        rows = file.read_row_group(group)
        if bot is not None:
            rows = rows.filter(pyarrow.compute.field("bot") == bot)
        if len(rows):
            columns = [
                torch.tensor(rows[name].combine_chunks().flatten().to_numpy()).reshape(len(rows), -1)
                for name in ("observation", "mask", "probabilities")
            ]
            columns.append(torch.tensor(rows["result"].to_numpy()).float())
            for picked in torch.randperm(len(rows)).split(MINIBATCH):
                yield [column[picked] for column in columns]


def clone(games: str, out: str, bot: str | None = None, epochs: int = 4) -> None:
    torch.manual_seed(0)
    file = pyarrow.parquet.ParquetFile(games)
    sizes = [file.schema_arrow.field(name).type.list_size for name in ("observation", "mask")]
    model = Clone(*sizes)
    optimiser = torch.optim.Adam(model.parameters(), 3e-3)
    for epoch in range(epochs):
        losses = []
        for observation, mask, target, result in minibatches(file, bot):
            probabilities, value = model(observation, mask)
            surprise = -(target * (probabilities + 1e-9).log()).sum(dim=1).mean()
            optimiser.zero_grad()
            (surprise + 0.25 * (value - result).square().mean()).backward()
            optimiser.step()
            losses.append(surprise.item())
        if not losses:
            raise SystemExit(f"{games} holds no decision of {bot!r}")
        print(f"epoch {epoch + 1}: cross-entropy {sum(losses) / len(losses):.3f}")

    program = torch.onnx.export(
        model.eval(),
        (torch.zeros(3, sizes[0]), torch.ones(3, sizes[1], dtype=torch.int8)),
        input_names=["observation", "action_mask"],
        output_names=["probabilities", "value"],
        dynamic_shapes=[{0: torch.export.Dim.DYNAMIC}] * 2,
        dynamo=True,
        verbose=False,
    )
    # With the file's own metadata, the clone is refused for another game or other cards.
    program.model.metadata_props.update(
        {k.decode(): v.decode() for k, v in file.schema_arrow.metadata.items()}
    )
    program.save(out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", help="a file from 'matclash eval --save-games'")
    parser.add_argument("--bot", help="learn only from the decisions of the bot with this name")
    parser.add_argument("--out", default="clone.onnx")
    parser.add_argument("--epochs", type=int, default=4)
    clone(**vars(parser.parse_args()))
