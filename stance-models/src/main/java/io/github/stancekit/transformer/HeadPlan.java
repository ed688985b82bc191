package io.github.stancekit.transformer;

import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.internal.adapter.AdapterFile;
import io.github.stancekit.internal.adapter.Readout;
import io.github.stancekit.internal.architecture.Family;
import io.github.stancekit.internal.checkpoint.Adapter;
import io.github.stancekit.internal.network.Entailment;
import io.github.stancekit.internal.network.TargetInput;
import io.github.stancekit.internal.torch.LabelOutputs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What the model to be trained reads, and how its classifier is made.
 *
 * @param labels for each output, the position of its label
 * @param inherited for each output, the earlier classifier's output to start from; or nothing
 */
record HeadPlan(
    TargetInput input, boolean meanPooling, List<Integer> labels, List<Integer> inherited) {

  /** Plans for a pretrained base, which has a classifier worth keeping if it knows entailment. */
  static HeadPlan onBase(
      TransformerSettings options,
      LabelScheme scheme,
      Optional<Entailment> entailment,
      boolean targetsVary) {
    boolean readsTarget =
        Objects.requireNonNullElse(options.targetAsInput, targetsVary || entailment.isPresent());
    boolean mean = Objects.requireNonNullElse(options.meanPooling, entailment.isEmpty());
    return new HeadPlan(
        !readsTarget
            ? TargetInput.NONE
            : entailment.isPresent() ? TargetInput.HYPOTHESIS : TargetInput.PLAIN,
        mean,
        IntStream.range(0, scheme.size()).boxed().toList(),
        entailment
            .filter(known -> readsTarget && !mean)
            .map(known -> scheme.labels().stream().map(l -> known.closest(l.polarity())).toList())
            .orElse(List.of()));
  }

  /**
   * Plans to go on from an adapter. Each label takes over the outputs that mean it, so training
   * starts from that model's own answers.
   */
  static HeadPlan onAdapter(AdapterFile start, LabelScheme scheme) {
    LabelScheme earlier = start.card().scheme();
    List<Integer> moved = start.readout().to(earlier, scheme).labels();
    List<Integer> labels = new ArrayList<>();
    List<Integer> inherited = new ArrayList<>();
    for (Label label : scheme.labels()) {
      int index = scheme.indexOf(label);
      List<Integer> own = positions(moved, index);
      if (own.isEmpty()) {
        int counterpart = earlier.find(label).map(earlier::indexOf).orElse(0);
        own = List.of(Math.max(0, start.readout().labels().indexOf(counterpart)));
      }
      inherited.addAll(own);
      own.forEach(output -> labels.add(index));
    }
    return new HeadPlan(start.input(), start.base().meanPooling(), labels, inherited);
  }

  private static List<Integer> positions(List<Integer> list, int value) {
    return IntStream.range(0, list.size()).filter(i -> list.get(i) == value).boxed().toList();
  }

  HeadPlan withContext() {
    return new HeadPlan(input.withContext(), meanPooling, labels, inherited);
  }

  LabelOutputs outputs() {
    return new LabelOutputs(
        labels.size(), labels.stream().distinct().map(label -> positions(labels, label)).toList());
  }

  Readout readout() {
    return Readout.of(labels);
  }

  /** Moves every weight this share of the way back to the adapter that it went on from. */
  Adapter blend(Adapter trained, Adapter start, double share, Family.Head head) {
    Map<String, long[]> shapes = new LinkedHashMap<>();
    trained.names().forEach(name -> shapes.put(name, trained.shape(name)));
    return Adapter.of(
        shapes,
        name -> {
          float[] values = trained.floats(name);
          float[] earlier = start.floats(name);
          boolean byOutput = name.startsWith(head.output() + ".");
          int width = values.length / inherited.size();
          for (int i = 0; i < values.length; i++) {
            int from = byOutput ? inherited.get(i / width) * width + i % width : i;
            values[i] = (float) ((1 - share) * values[i] + share * earlier[from]);
          }
          return values;
        });
  }

  /** Keeps this share of the boundaries and the temperature of the model that it went on from. */
  Readout readout(Readout earlier, double share) {
    return new Readout(
        labels,
        inherited.stream().map(output -> share * earlier.offsets().get(output)).toList(),
        1 + share * (earlier.temperature() - 1));
  }
}
