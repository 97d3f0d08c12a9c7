"""Models from huggingface.co, fetched once."""

import errno
import shutil
import sys
import warnings
from fnmatch import fnmatch
from pathlib import Path

from bonmot.errors import SetupError
from bonmot.home import download_once

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
FLAN_T5 = "google/flan-t5-small"

REVISIONS = {
    MINILM: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "FacebookAI/roberta-large": "722cf37b1afa9454edce342e7895e588b6ff1d59",
    "google/flan-t5-base": "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    FLAN_T5: "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab",
    "google-t5/t5-small": "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
    "intfloat/e5-base-v2": "f52bf8ec8c7124536f0efb74aca902b2995e5bcd",
    "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "HuggingFaceTB/SmolLM2-360M-Instruct": "a10cc1512eabd3dde888204e902eca88bddb4951",
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": "31b70e2e869a7173562077fd711b654946d38674",
}
FILES = [
    "config.json",
    "generation_config.json",
    "model.safetensors",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "merges.txt",
    "vocab.*",
]
SECONDS = 30


def folder_name(repo: str) -> str:
    return f"{repo.replace('/', '--')}-{REVISIONS.get(repo, 'main')[:8]}"


def fetch(repo: str) -> Path:
    """The folder with the model's weights and tokenizer. The hub is asked only if it is absent."""

    def download(folder: Path) -> None:
        from huggingface_hub import hf_hub_download, model_info

        print(f"Fetching {repo} from huggingface.co. This happens once.", file=sys.stderr)
        warnings.filterwarnings("ignore", "Not enough free disk space")  # the error will say so
        try:
            # Not snapshot_download: it has no time-out, and its threads do not hear Ctrl-C.
            model = model_info(repo, revision=REVISIONS.get(repo), timeout=SECONDS)
            for name in (file.rfilename for file in model.siblings or ()):
                if any(fnmatch(name, wanted) for wanted in FILES):
                    hf_hub_download(repo, name, revision=model.sha, local_dir=folder)
        except Exception as error:  # the client raises its own errors and its HTTP library's
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            check = "your connection" if repo in REVISIONS else "the name and your connection"
            raise SetupError(
                f"Could not download {repo} from huggingface.co ({type(error).__name__}). "
                f"Check {check} and run the command again, or copy BONMOT_HOME from a machine "
                "that has the model."
            ) from error
        shutil.rmtree(folder / ".cache", ignore_errors=True)  # the client's locks and notes
        if not (folder / "model.safetensors").exists():
            raise SetupError(f"{repo} has no model.safetensors. Give a local folder instead.")

    return download_once(folder_name(repo), download)
