"""The Python side of TransformerComparison: one JSON request a line in, one answer a line out."""
import collections
import copy
import json
import os
import random
import sys
import tempfile
import time

answers, sys.stdout = sys.stdout, sys.stderr

import numpy as np
import onnx
import onnxruntime
import torch
import transformers

THREADS = int(sys.argv[1])
CLOCKS = {"wall": time.perf_counter, "cpu": time.process_time}
torch.set_num_threads(THREADS)
transformers.logging.set_verbosity_error()
scratch = tempfile.TemporaryDirectory()
loaded = {}


class Outputs(torch.nn.Module):
    """A classifier's logits, or an encoder's mean vector."""

    def __init__(self, model):
        super().__init__()
        self.model = model

    def forward(self, input_ids, attention_mask, token_type_ids):
        types = {"token_type_ids": token_type_ids} if self.model.config.model_type == "bert" else {}
        out = self.model(input_ids=input_ids, attention_mask=attention_mask, **types)
        if "logits" in out:
            return out.logits
        mask = attention_mask.unsqueeze(-1)
        return (out.last_hidden_state * mask).sum(1) / mask.sum(1)


def load(folder, classifier):
    kind = transformers.AutoModelForSequenceClassification if classifier else transformers.AutoModel
    if loaded.get("folder") != folder:
        loaded.update(folder=folder, kind=kind, tokenizer=transformers.AutoTokenizer.from_pretrained(folder),
                      model=Outputs(kind.from_pretrained(folder, dtype=torch.float32)).eval())


def encode(texts, targets, tensors):
    return dict(loaded["tokenizer"](texts, targets, padding=True, return_tensors=tensors, return_token_type_ids=True))


def in_sorted_batches(pairs, size, tensors, run):
    lengths = loaded["tokenizer"](*map(list, zip(*pairs)), return_length=True)["length"] if size > 1 else [0] * len(pairs)
    order = sorted(range(len(pairs)), key=lengths.__getitem__)
    results = {}
    for start in range(0, len(order), size):
        rows = order[start:start + size]
        results.update(zip(rows, run(encode([pairs[i][0] for i in rows], [pairs[i][1] for i in rows], tensors))))
    return [results[i] for i in range(len(pairs))]


def torch_outputs(pairs, size):
    with torch.inference_mode():
        return in_sorted_batches(pairs, size, "pt", lambda batch: loaded["model"](**batch))


def session(model):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    return onnxruntime.InferenceSession(model, options)


def quantize(peers, calibration, folder, name):
    """Exports, fuses and quantizes the model as ONNX Runtime's and OpenVINO's own guides do."""
    small = os.path.join(folder or scratch.name, f"{name}-{onnxruntime.__version__}.onnx")
    if "openvino" in peers or not os.path.exists(small):
        export(peers, calibration, small)
    loaded["session"] = session(small)


def export(peers, calibration, small):
    from onnxruntime.quantization import quantize_dynamic
    from onnxruntime.transformers.optimizer import optimize_model

    plain = os.path.join(scratch.name, "plain.onnx")
    names = ["input_ids", "attention_mask", "token_type_ids"]
    sample = encode(["a b c", "a"], ["d", "e"], "pt")
    eager = Outputs(loaded["kind"].from_pretrained(loaded["folder"], dtype=torch.float32, attn_implementation="eager")).eval()
    torch.onnx.export(eager, tuple(sample[name] for name in names), plain, input_names=names, opset_version=17,
                      dynamic_axes={name: {0: "batch", 1: "tokens"} for name in names})
    if "openvino" in peers:
        loaded["openvino"] = openvino_model(plain, eager, sample, calibration)
    if eager.model.config.model_type == "bert":
        optimize_model(plain, "bert").save_model_to_file(plain)
    os.makedirs(os.path.dirname(small), exist_ok=True)
    quantize_dynamic(plain, small + ".part.onnx", extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT})
    os.replace(small + ".part.onnx", small)


def openvino_model(path, eager, sample, calibration):
    # Both packages send usage statistics unless told not to.
    os.environ.update(OPENVINO_TELEMETRY_OPTOUT="1", CI="true", NNCF_CI="1")
    import nncf
    import openvino

    # OpenVINO cannot compile DeBERTa's ONNX export, and reads that model from PyTorch.
    bert = eager.model.config.model_type == "bert"
    model = openvino.Core().read_model(path) if bert else openvino.convert_model(eager, example_input=sample)
    names = [item.get_any_name() for item in model.inputs]
    rows = [{name: encode([text], [target], "np")[name] for name in names} for text, target in calibration]
    # The copy leaves out unused nodes, on which NNCF fails.
    # Bias correction compiles a model for each layer, which takes too long for DeBERTa.
    small = nncf.quantize(model.clone(), nncf.Dataset(rows), model_type=nncf.ModelType.TRANSFORMER, subset_size=len(rows),
                          advanced_parameters=nncf.AdvancedQuantizationParameters(disable_bias_correction=not bert))
    return names, openvino.compile_model(small, "CPU", {"INFERENCE_NUM_THREADS": THREADS})


def openvino_outputs(pairs, size):
    names, model = loaded["openvino"]
    return in_sorted_batches(pairs, size, "np", lambda batch: model({n: batch[n] for n in names})[0])


def onnx_outputs(pairs, size):
    names = [item.name for item in loaded["session"].get_inputs()]
    return in_sorted_batches(pairs, size, "np", lambda batch: loaded["session"].run(None, {n: batch[n] for n in names})[0])


def int8_peak(clock):
    """Billions of operations a second on one large int8 product with packed weights."""
    rows, inner, columns = 1024, 768, 3072
    make = onnx.helper
    graph = make.make_graph(
        [make.make_node("MatMulInteger", ["a", "b"], ["c"])], "peak",
        [make.make_tensor_value_info("a", onnx.TensorProto.UINT8, [rows, inner])],
        [make.make_tensor_value_info("c", onnx.TensorProto.INT32, None)],
        [onnx.numpy_helper.from_array(np.ones((inner, columns), np.int8), "b")])
    product = session(make.make_model(graph, opset_imports=[make.make_opsetid("", 17)], ir_version=8).SerializeToString())
    inputs, best = {"a": np.ones((rows, inner), np.uint8)}, float("inf")
    for _ in range(30):
        start = CLOCKS[clock]()
        product.run(None, inputs)
        best = min(best, CLOCKS[clock]() - start)
    return 2 * rows * inner * columns / best / 1e9


def pipeline_scores(rows):
    """Favor, against and neutral as candidate labels, with each target's texts in sorted batches."""
    classify = transformers.pipeline("zero-shot-classification", model=loaded["model"].model, tokenizer=loaded["tokenizer"])
    by_target, scores = collections.defaultdict(list), {}
    for index, (_, target, kind) in enumerate(rows):
        by_target[target.rstrip(".") if kind == "topic" else "the view that " + target.rstrip(".")].append(index)
    labels = ["in favor of", "against", "neutral about"]
    for target, indices in by_target.items():
        indices.sort(key=lambda i: len(rows[i][0]))
        results = classify([rows[i][0] for i in indices], labels, hypothesis_template=f"The author is {{}} {target}.", batch_size=24)
        for index, result in zip(indices, results if isinstance(results, list) else [results]):
            scores[index] = [result["scores"][result["labels"].index(label)] for label in labels]
    return [scores[i] for i in range(len(rows))]


class LowRank(torch.nn.Module):
    def __init__(self, frozen, rank):
        super().__init__()
        self.frozen = frozen
        self.down = torch.nn.Linear(frozen.in_features, rank, bias=False)
        self.up = torch.nn.Linear(rank, frozen.out_features, bias=False)
        torch.nn.init.zeros_(self.up.weight)

    def forward(self, x):
        return self.frozen(x) + self.up(self.down(x))


def train(rows, rank, clock):
    """Seconds for one epoch in length-sorted batches of 16, less the first two steps."""
    model = copy.deepcopy(loaded["model"]).train()
    if rank:
        model.requires_grad_(False)
        for parent in list(model.model.encoder.modules()):
            for name, child in list(parent.named_children()):
                if isinstance(child, torch.nn.Linear):
                    setattr(parent, name, LowRank(child, rank))
    head = torch.nn.Linear(model.model.config.hidden_size, 3)
    weights = [weight for weight in (*model.parameters(), *head.parameters()) if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, lr=1e-4, fused=True)
    rows.sort(key=lambda row: len(loaded["tokenizer"](row[0])["input_ids"]))
    batches = [rows[start:start + 16] for start in range(0, len(rows), 16)]
    random.Random(0).shuffle(batches)
    times = []
    for batch in batches:
        logits = head(model(**encode([row[0] for row in batch], None, "pt")))
        torch.nn.functional.cross_entropy(logits, torch.tensor([row[1] for row in batch])).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1)
        optimizer.step()
        optimizer.zero_grad()
        times.append(CLOCKS[clock]())
    return times[-1] - times[1]


for line in sys.stdin:
    request = json.loads(line)
    started = {name: clock() for name, clock in CLOCKS.items()}
    value = globals()[request["function"]](*request["arguments"])
    answer = {name: clock() - started[name] for name, clock in CLOCKS.items()}
    print(json.dumps({**answer, "value": value}, default=lambda array: array.tolist()), file=answers, flush=True)
