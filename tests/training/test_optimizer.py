import copy

import pytest
import torch

from matclash_training.ppo.optimizer import Optimizer


def error_left(kind):
    """A linear fit to inputs that are strongly correlated and unevenly scaled."""
    torch.manual_seed(0)
    inputs = (torch.randn(512, 12) * torch.logspace(0, -2, 12)) @ torch.linalg.qr(torch.randn(12, 12))[0]
    truth, layer = torch.randn(4, 12), torch.nn.Linear(12, 4)
    optimizer = Optimizer(dict(layer.named_parameters()), kind)
    for _ in range(800):
        layer.zero_grad()
        (layer(inputs) - inputs @ truth.T).square().mean().backward()
        optimizer.step(0.03, 1000)
    return (layer.weight - truth).abs().mean().item()


@pytest.mark.slow
def test_soap_fits_correlated_inputs_far_sooner_than_adam():
    assert error_left("soap") < 0.5 * error_left("adam")


def test_each_of_soaps_blocks_gets_the_axes_that_it_would_have_alone():
    chance = torch.Generator().manual_seed(0)
    whole, parts = torch.zeros(4, 11), [torch.zeros(4, width) for width in (4, 4, 3)]
    in_blocks = Optimizer({"whole": whole}, "soap", longest_block=4)
    apart = Optimizer({str(index): part for index, part in enumerate(parts)}, "soap")
    for _ in range(40):
        whole.grad = torch.randn(4, 11, generator=chance)
        for part, gradient in zip(parts, whole.grad.split(4, dim=1), strict=True):
            part.grad = gradient
        in_blocks.step(0.01, 1000)
        apart.step(0.01, 1000)
    axes = torch.block_diag(*(state["axes_1"] for state in apart.state.values()))
    stacked = in_blocks.state["whole"]["axes_1"]
    found = torch.block_diag(*(rows[:, : len(rows)] for rows in stacked.split(4)))
    torch.testing.assert_close(found.abs(), axes.abs(), atol=1e-3, rtol=0)
    assert (found - torch.eye(11)).abs().max() > 0.5


def test_our_adam_and_clipping_are_torchs():
    ours = torch.nn.Linear(5, 3)
    theirs = copy.deepcopy(ours)
    optimizer, stock = (
        Optimizer(dict(ours.named_parameters()), "adam"),
        torch.optim.Adam(theirs.parameters(), 0.01, eps=1e-5),
    )
    for size in torch.logspace(-3, 1, 40):
        inputs = size * torch.randn(4, 5)
        for layer in (ours, theirs):
            layer.zero_grad()
            (size * layer(inputs).square()).mean().backward()
        optimizer.step(0.01, 0.5)
        torch.nn.utils.clip_grad_norm_(theirs.parameters(), 0.5)
        stock.step()
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict())
