package io.github.stancekit.internal.entailment;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Distribution;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.architecture.Output;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.network.Entailment;
import io.github.stancekit.internal.network.Network;
import io.github.stancekit.internal.reader.TokenLimit;
import io.github.stancekit.internal.reader.WholeTextModel;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.modelfile.ModelLoader;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import io.github.stancekit.serving.Serving;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** A zero-shot stance model: an entailment model, and a wording for each form of target. */
public final class EntailmentModel implements StanceModel, TokenLimit {
  private static final String KIND = "zero-shot";

  private final Network network;
  private final List<String> outputNames;
  private final Entailment outputs;
  private final Map<TargetForm, Hypotheses> wordings = new EnumMap<>(TargetForm.class);
  private final LabelScheme scheme;
  private final Map<String, String> provenance;

  /**
   * Takes the checkpoint over. {@code wording} is told whether the model has a contradiction
   * output.
   */
  public EntailmentModel(
      Checkpoint checkpoint,
      List<String> givenNames,
      BiFunction<TargetForm, Boolean, Hypotheses> wording,
      LabelScheme scheme,
      Map<String, String> provenance,
      Serving serving) {
    this.scheme = scheme;
    this.provenance = provenance;
    try {
      outputNames = givenNames.isEmpty() ? checkpoint.config().labels() : givenNames;
      outputs =
          Entailment.of(outputNames)
              .orElseThrow(
                  () ->
                      new BadInputException(
                          "the outputs of "
                              + checkpoint.name()
                              + " are "
                              + outputNames
                              + ", not an entailment model's; if it is one, name them in order (option modelLabels entailment,neutral,contradiction)"));
      for (TargetForm type : TargetForm.values()) {
        wordings.put(type, wording.apply(type, outputs.contradicts() >= 0));
      }
    } catch (RuntimeException e) {
      checkpoint.close();
      throw e;
    }
    network = Network.open(checkpoint, Output.LOGITS, serving, Integer.MAX_VALUE);
  }

  private static EntailmentModel read(ModelReader in) {
    Serving serving = in.context(Serving.class).orElse(Serving.defaults());
    LabelScheme scheme = in.scheme();
    List<String> names = in.strings("outputs.json");
    return new EntailmentModel(
        Checkpoint.read(in, serving),
        names,
        (type, contradicts) -> {
          Hypotheses wording = Hypotheses.read(in.part(type.toString()));
          if (wording.favor().isEmpty() || (wording.against().isEmpty() && !contradicts)) {
            throw in.corrupt("a hypothesis is missing");
          }
          return wording;
        },
        scheme,
        in.provenance(),
        serving);
  }

  /** Opens one with the standard wording, which answers favor, against or neutral. */
  public static EntailmentModel open(String name) {
    Serving serving = Serving.defaults();
    Checkpoint checkpoint = Checkpoint.open(name, serving);
    return new EntailmentModel(
        checkpoint,
        List.of(),
        Hypotheses::standard,
        LabelScheme.FAVOR_AGAINST,
        Map.of("base", checkpoint.name()),
        serving);
  }

  @Override
  public LabelScheme scheme() {
    return scheme;
  }

  private Hypotheses wording(Query query) {
    return Objects.requireNonNull(wordings.get(TargetForm.of(query.target())));
  }

  @Override
  public List<Prediction> predict(List<Query> queries) {
    List<List<String>> hypotheses =
        queries.stream().map(query -> wording(query).hypotheses(query.target())).toList();
    List<Network.Result> results =
        network.run(
            tokenizer ->
                IntStream.range(0, queries.size())
                    .mapToObj(
                        i ->
                            tokenizer.encode(
                                queries.get(i).document().fullText(), hypotheses.get(i)))
                    .flatMap(List::stream)
                    .toList());
    List<Prediction> predictions = new ArrayList<>();
    for (int i = 0, from = 0; i < queries.size(); from += hypotheses.get(i).size(), i++) {
      List<Network.Result> own = results.subList(from, from + hypotheses.get(i).size());
      Hypotheses wording = wording(queries.get(i));
      double[] probabilities =
          wording.read(
              wording.odds(
                  own.stream().map(result -> result.logits(outputs.outputs())).toList(), outputs));
      predictions.add(
          Prediction.of(Distribution.of(LabelScheme.FAVOR_AGAINST, probabilities).to(scheme))
              .withTruncated(own.stream().anyMatch(result -> result.truncated)));
    }
    return Collections.unmodifiableList(predictions);
  }

  @Override
  public boolean fits(Query query) {
    List<String> hypotheses = wording(query).hypotheses(query.target());
    return network.fits(query, tokens -> tokens.encode(query.document().fullText(), hypotheses));
  }

  @Override
  public Map<String, String> provenance() {
    return provenance;
  }

  @Override
  public void writeTo(ModelWriter out) {
    network.writeTo(out.kind(KIND, ModelCard.ARTIFACT).strings("outputs.json", outputNames));
    wordings.forEach((type, wording) -> wording.writeTo(out.part(type.toString())));
  }

  @Override
  public void close() {
    network.close();
  }

  /** Opens a saved zero-shot model. */
  public static final class Loader implements ModelLoader {
    @Override
    public String kind() {
      return KIND;
    }

    @Override
    public StanceModel load(ModelReader in) {
      return WholeTextModel.of(read(in));
    }
  }
}
