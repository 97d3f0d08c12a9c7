"""The paper's noise perturbation, and the loss of a batch under it."""

from collections.abc import Sequence
from typing import Any

import torch

from bonmot.neural.seq2seq import DESCRIPTION_TOKENS, SLOGAN_TOKENS, prompt
from bonmot.workshop.t5.pairs import Example
from bonmot.workshop.training import UNLABELLED


def perturbed(embeddings: Any, eligible: Any, theta: float, sigma: float) -> Any:
    """Each eligible token's embedding is replaced, with probability θ, by a draw from N(0, σ²I)."""
    chosen = (torch.rand(eligible.shape, device=embeddings.device) < theta) & eligible.bool()
    return torch.where(chosen.unsqueeze(-1), sigma * torch.randn_like(embeddings), embeddings)


def batch_loss(
    model: Any, tokenizer: Any, batch: Sequence[Example], theta: float, sigma: float
) -> Any:
    encoder_decoder = model.config.is_encoder_decoder
    sources = [
        tokenizer(prompt(_opening(example.description, tokenizer), encoder_decoder)).input_ids
        for example in batch
    ]
    pairs = [(at, slogan) for at, example in enumerate(batch) for slogan in example.slogans]

    def padded(rows: Sequence[Sequence[int]], pad: int) -> Any:
        width = max(map(len, rows))
        return torch.tensor(
            [[*row, *[pad] * (width - len(row))] for row in rows], device=model.device
        )

    def noisy(rows: Sequence[Sequence[int]], described: Sequence[Sequence[int]]) -> tuple[Any, Any]:
        mask = padded([[1] * len(row) for row in rows], 0)
        lengths = torch.tensor(list(map(len, described)), device=model.device)
        eligible = torch.arange(mask.shape[1], device=model.device) < lengths.unsqueeze(1)
        return perturbed(
            model.get_input_embeddings()(padded(rows, 0)), eligible, theta, sigma
        ), mask

    if encoder_decoder:
        # A description is encoded once for all of its slogans.
        embeddings, mask = noisy(sources, sources)
        states = model.get_encoder()(inputs_embeds=embeddings, attention_mask=mask)[0]
        owners = [at for at, _ in pairs]
        targets = tokenizer(
            [s for _, s in pairs], truncation=True, max_length=SLOGAN_TOKENS
        ).input_ids
        labels = padded(targets, UNLABELLED)
        return model(
            encoder_outputs=(states[owners],), attention_mask=mask[owners], labels=labels
        ).loss

    heads = [sources[at] for at, _ in pairs]
    tails = [
        [*tokenizer(f" {slogan}").input_ids[: SLOGAN_TOKENS - 1], tokenizer.eos_token_id]
        for _, slogan in pairs
    ]
    embeddings, mask = noisy([h + t for h, t in zip(heads, tails, strict=True)], heads)
    labels = padded(
        [[UNLABELLED] * len(h) + t for h, t in zip(heads, tails, strict=True)], UNLABELLED
    )
    return model(inputs_embeds=embeddings, attention_mask=mask, labels=labels).loss


def _opening(description: str, tokenizer: Any) -> str:
    kept = tokenizer(description, add_special_tokens=False, return_offsets_mapping=True)
    return description[: kept.offset_mapping[:DESCRIPTION_TOKENS][-1][1]]
