"""A tiny BLIP, built from its config and fitted here to three icons."""

from dataclasses import replace

import pytest
from PIL import Image

from classic import Box, Engine, Node, UnavailableError
from classic.learned import blip

pytestmark = pytest.mark.torch

CAPTIONS = {"Back": "go back", "Home": "home folder", "Search for Files...": "search the files"}
SMALL = {
    "hidden_size": 32,
    "intermediate_size": 64,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "initializer_range": 0.1,
}


class Fixed:
    def __init__(self, nodes):
        self.nodes = nodes

    def detect(self, scene, params):
        return self.nodes


@pytest.fixture(scope="module")
def window(screens):
    return screens / "Thunar" / "documents-list-light-1x.png"


@pytest.fixture(scope="module")
def buttons(window):
    root = Node.load(window.with_suffix(".json"))
    return {caption: root.search(name, role="AXButton")[0].box for name, caption in CAPTIONS.items()}


@pytest.fixture(scope="module")
def model(tmp_path_factory, window, buttons):
    import torch
    import transformers as hf

    torch.manual_seed(0)
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted({w for text in buttons for w in text.split()})]
    tokenizer = hf.BertTokenizer(vocab={word: index for index, word in enumerate(words)})
    processor = hf.BlipProcessor(hf.BlipImageProcessor(size={"height": 32, "width": 32}), tokenizer)
    tokens = {"vocab_size": len(words), "pad_token_id": 0, "bos_token_id": 2, "sep_token_id": 3, "eos_token_id": 3}
    network = hf.BlipForConditionalGeneration(
        hf.BlipConfig(text_config=SMALL | tokens, vision_config=SMALL | {"image_size": 32, "patch_size": 8})
    )
    crops = [Image.open(window).convert("RGB").crop(box) for box in buttons.values()]
    batch = processor(images=crops, text=list(buttons), padding=True, return_tensors="pt")
    optimizer = torch.optim.Adam(network.parameters(), 0.003)
    for _ in range(200):
        optimizer.zero_grad()
        network(**batch, labels=batch["input_ids"]).loss.backward()
        optimizer.step()
    folder = tmp_path_factory.mktemp("blip")
    network.save_pretrained(folder)
    processor.save_pretrained(folder)
    return folder


def test_the_captions_come_back_across_batches(model, window, buttons, monkeypatch):
    monkeypatch.setattr(blip, "BATCH", 2)
    titled = Node("AXButton", Box(0, 0, 36, 24))  # the File menu
    sliver = Node("AXImage", Box(300, 600, 340, 601))
    detector = Fixed([titled, sliver, *(replace(titled, box=box) for box in buttons.values())])
    root = Engine(detector=detector, captioner=f"blip:{model}").infer(window)
    assert [root.at(*box.centre).description for box in buttons.values()] == list(buttons)
    assert root.at(*titled.box.centre).description == "File"


def test_a_folder_that_is_not_blip_is_named(tmp_path):
    with pytest.raises(UnavailableError, match=f"blip:{tmp_path} cannot be loaded"):
        Engine(captioner=f"blip:{tmp_path}")
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    with pytest.raises(UnavailableError, match="is a bert model, not BLIP"):
        Engine(captioner=f"blip:{tmp_path}")
