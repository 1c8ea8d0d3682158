import pytest
import torch
from torch import nn

from extraction.inference.lstm import both_ways
from extraction.inference.quantized import product_with, sparse_product


@pytest.mark.parametrize("seed", range(5))
@torch.no_grad()
def test_inference_gives_the_states_that_training_does(seed):
    torch.manual_seed(seed)
    lstms = nn.ModuleList(nn.LSTM(6, 5, batch_first=True) for _ in range(2))
    embed, lengths = nn.Embedding(9, 6), torch.randint(1, 12, (1 + 2 * seed,))
    words = torch.randint(9, (len(lengths), int(lengths.max())))
    is_word = torch.arange(words.shape[1]) < lengths[:, None]
    slow, quick = (both_ways(*lstms.train(mode), embed, words, lengths) for mode in (True, False))
    torch.testing.assert_close(quick[is_word], slow[is_word])


def test_a_product_in_bytes_is_close_even_at_the_bounds_and_alike_in_any_batch():
    torch.manual_seed(0)
    weights, bias, inputs = torch.randn(40, 64), torch.randn(40), 4 * torch.rand(200, 64) - 2
    weights[0], weights[1], inputs[0], inputs[1] = 1, 0, 2, -2
    product = product_with(weights, bias, bound=2)
    torch.testing.assert_close(product(inputs), inputs @ weights.T + bias, atol=1, rtol=0)
    torch.testing.assert_close(product(inputs[5:6]), product(inputs)[5:6])


def test_a_sparse_product_is_the_plain_one():
    torch.manual_seed(0)
    rows, tables = (torch.randn(30, 4) - 0.5).relu(), torch.randn(3, 4, 7)
    rows[-1], chosen = 0, torch.randint(3, (30,))
    torch.testing.assert_close(sparse_product(rows, tables), rows @ tables[0])
    each = (rows[:, None] @ tables[chosen])[:, 0]
    torch.testing.assert_close(sparse_product(rows, tables, chosen), each)
