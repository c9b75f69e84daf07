"""mAP and CIDEr against the implementations that papers use."""

import random

import pytest
from pycocoevalcap.cider.cider import Cider
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from classic.core.classes import CLASSES
from classic.lab.evaluation.captions import Caption, cider
from tests.lab.evaluation.builders import evaluated, node, save, window


@pytest.mark.parametrize("seed", range(3))
def test_average_precision_is_that_of_pycocotools(tmp_path, capsys, seed):
    dice, annotations, detections = random.Random(seed), [], []
    for image in range(6):
        found = []
        for _ in range(30):
            kind, box = dice.randrange(4), [dice.randrange(300), dice.randrange(150), *dice.sample(range(15, 50), 2)]
            ids = {"id": len(annotations) + 1, "image_id": image, "category_id": kind}
            annotations.append({**ids, "bbox": box, "area": box[2] * box[3], "iscrowd": 0})
            for _ in range(dice.randrange(3)):
                said, near = dice.choice([kind, kind, dice.randrange(5)]), [n + dice.randint(-4, 4) for n in box]
                detections.append(
                    {"image_id": image, "category_id": said, "bbox": near, "score": dice.randrange(9) / 8}
                )
                found.append(node(CLASSES[said][2:], *near, confidence=detections[-1]["score"]))
        save(tmp_path / "found" / f"{image}.json", window(*found))
    images = [{"id": image, "file_name": f"{image}.png", "width": 400, "height": 200} for image in range(6)]
    categories = [{"id": kind, "name": name} for kind, name in enumerate(CLASSES)]
    truth = save(
        tmp_path / "coco.json", {"info": {}, "images": images, "annotations": annotations, "categories": categories}
    )
    ours = evaluated(capsys, truth, "--predictions", tmp_path / "found")["all"]

    coco = COCO(truth)
    theirs = COCOeval(coco, coco.loadRes(detections), "bbox")
    theirs.evaluate()
    theirs.accumulate()
    theirs.summarize()
    assert 10 < ours["map50_95"] < ours["map50"] < 90
    assert [ours["map50_95"], ours["map50"]] == pytest.approx(100 * theirs.stats[:2], abs=0.051)
    for kind, name in enumerate(CLASSES[:4]):
        expected = 100 * theirs.eval["precision"][0, :, kind, 0, -1].mean()
        assert ours["classes"][name]["ap50"] == pytest.approx(expected, abs=0.051)


def test_cider_is_that_of_the_coco_caption_toolkit():
    dice, vocabulary = random.Random(0), ["open", "the", "file", "close", "new", "tab", "go", "back"]

    def phrase(shortest):
        return " ".join(dice.choices(vocabulary, k=dice.randint(shortest, 7)))

    captions = [Caption(phrase(0), tuple(phrase(1) for _ in range(dice.randint(1, 3)))) for _ in range(60)]
    captions.append(Caption("close the new tab", ("close the new tab",)))
    references = {index: list(caption.references) for index, caption in enumerate(captions)}
    _, expected = Cider().compute_score(references, {index: [caption.said] for index, caption in enumerate(captions)})
    assert cider(captions) == pytest.approx(expected.tolist())
    assert cider(captions)[-1] == pytest.approx(10)
