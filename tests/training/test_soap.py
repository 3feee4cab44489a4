import torch

from matclash_training.ppo.soap import Soap


def error_left(optimizer_type):
    """A linear fit to inputs that are strongly correlated and unevenly scaled."""
    torch.manual_seed(0)
    inputs = (torch.randn(512, 12) * torch.logspace(0, -2, 12)) @ torch.linalg.qr(torch.randn(12, 12))[0]
    truth, layer = torch.randn(4, 12), torch.nn.Linear(12, 4)
    optimizer = optimizer_type(layer.parameters(), lr=0.03)
    for _ in range(800):
        optimizer.zero_grad()
        (layer(inputs) - inputs @ truth.T).square().mean().backward()
        optimizer.step()
    return (layer.weight - truth).abs().mean().item()


def test_soap_fits_correlated_inputs_far_sooner_than_adam():
    assert error_left(Soap) < 0.5 * error_left(torch.optim.Adam)
