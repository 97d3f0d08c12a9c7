import csv

import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from bonmot import InputError
from bonmot.neural.seq2seq import load_slogan_model
from bonmot.workshop.t5 import train
from bonmot.workshop.t5.measures import distinct_n, evaluate
from bonmot.workshop.t5.noise import perturbed
from bonmot.workshop.t5.pairs import clean, read_examples, split

WARES = ["bread", "tea", "shoes", "soap", "bikes", "maps"]
ROWS = [
    (f"Firm{n}", f"Firm{n} sells good {ware} in shop {n}", slogan)
    for n, ware in enumerate(WARES * 5)
    for slogan in (f"Love your {ware}", f"Firm{n} means {ware}")
]


def write_pairs(path, rows, header=("company", "description", "slogan")):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return [path]


@pytest.fixture
def examples(tmp_path):
    return read_examples(write_pairs(tmp_path / "pairs.csv", ROWS))


def tiny_base(family, folder):
    words = Tokenizer(models.WordLevel(unk_token="<unk>"))
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    texts = ["Write a slogan: Slogan BRAND", *(cell for row in ROWS for cell in row)]
    special = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>", "bos_token": "<s>"}
    words.train_from_iterator(texts, trainers.WordLevelTrainer(special_tokens=[*special.values()]))
    transformers.PreTrainedTokenizerFast(tokenizer_object=words, **special).save_pretrained(folder)
    shared = {"vocab_size": words.get_vocab_size(), "pad_token_id": 0, "eos_token_id": 1}
    if family == "gpt2":
        config = transformers.GPT2Config(n_embd=32, n_layer=1, n_head=2, bos_token_id=3, **shared)
        model = transformers.GPT2LMHeadModel(config)
    elif family == "bart":
        sizes = {
            f"{side}_{name}": size
            for side in ("encoder", "decoder")
            for name, size in {"layers": 1, "attention_heads": 2, "ffn_dim": 32}.items()
        }
        ids = {"bos_token_id": 3, "decoder_start_token_id": 1}
        config = transformers.BartConfig(d_model=32, **sizes, **ids, **shared)
        model = transformers.BartForConditionalGeneration(config)
    else:
        sizes = {"d_model": 32, "d_kv": 16, "d_ff": 32, "num_layers": 1, "num_heads": 2}
        config = transformers.T5Config(decoder_start_token_id=0, **sizes, **shared)
        model = transformers.T5ForConditionalGeneration(config)
    model.save_pretrained(folder)
    return str(folder)


def test_noise_replaces_a_share_of_the_eligible_embeddings():
    torch.manual_seed(0)
    embeddings = torch.full((100, 100, 8), 9.0)
    eligible = (torch.arange(100) < 50).expand(100, 100)
    noisy = perturbed(embeddings, eligible, theta=0.75, sigma=2.0)
    replaced = (noisy != 9).all(dim=-1)
    assert not replaced[:, 50:].any()
    assert replaced[:, :50].float().mean() == pytest.approx(0.75, abs=0.02)
    assert noisy[replaced].mean() == pytest.approx(0, abs=0.05)
    assert noisy[replaced].std() == pytest.approx(2, abs=0.05)


def test_cleaning_drops_founding_dates_and_special_characters():
    assert clean("Acme™ makes ★ soap, founded in 1999.") == "Acme makes soap."


def test_pairs_are_grouped_masked_and_split_by_company(examples):
    assert examples[0].slogans == ("Love your bread", "BRAND means bread")
    training, test = split(examples)
    assert test
    assert not {e.company for e in training} & {e.company for e in test}


def test_a_bad_file_is_refused_with_its_cause(tmp_path):
    with pytest.raises(InputError, match="description, slogan"):
        read_examples(write_pairs(tmp_path / "a.csv", ROWS, ("company", "about", "slogan")))
    with pytest.raises(InputError, match="4 usable pairs"):
        read_examples(write_pairs(tmp_path / "b.csv", ROWS[:4]))


def test_distinct_n():
    assert distinct_n(["good bread", "good tea"], 1) == 3 / 4


@pytest.mark.parametrize("family", train.FAMILIES)
def test_each_family_trains_runs_and_is_measured(family, examples, tmp_path):
    recipe = train.Recipe(tiny_base(family, tmp_path / "base"), theta=0.25, epochs=1)
    briefly = train.train_t5(examples, tmp_path / "brief", recipe)
    longer = train.train_t5(examples, tmp_path / "long", train.Recipe(recipe.base, 0.25))
    assert longer["epochs"] == 20, "a small file gets more passes"
    assert longer["test_loss"] < briefly["test_loss"]
    assert (
        -20
        < max(load_slogan_model(tmp_path / "long").write(["BRAND sells tea"], 5)[0].values())
        < 0
    )
    baseline, trained = evaluate(examples, [tmp_path / "long"], None)
    assert baseline["rouge1 desc"][0] > 50
    assert trained["descriptions"] == 3


def test_an_interrupted_run_resumes_to_the_same_weights(examples, tmp_path, monkeypatch):
    recipe = train.Recipe(tiny_base("t5", tmp_path / "base"), theta=0.5, epochs=3)
    train.train_t5(examples, tmp_path / "whole", recipe)
    real, steps = train.batch_loss, iter(range(99))

    def interrupted(*arguments):
        if next(steps) == 5:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(train, "batch_loss", interrupted)
    with pytest.raises(KeyboardInterrupt):
        train.train_t5(examples, tmp_path / "broken", recipe, checkpoint_every=2)
    assert torch.load(tmp_path / "broken" / train.CHECKPOINT)["step"] == 4
    with pytest.raises(InputError, match="other theta"):
        train.train_t5(examples, tmp_path / "broken", train.Recipe(recipe.base, 0.0, 3))
    train.train_t5(examples, tmp_path / "broken", recipe)
    whole, resumed = (
        (tmp_path / n / "adapter.safetensors").read_bytes() for n in ("whole", "broken")
    )
    assert whole == resumed
    with pytest.raises(InputError, match="finished model"):
        train.train_t5(examples, tmp_path / "whole", recipe)
