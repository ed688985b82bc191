package io.github.stancekit.cli;

import io.github.stancekit.Claim;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Encoder;
import io.github.stancekit.Example;
import io.github.stancekit.Frame;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.Progress;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.Trainer;
import io.github.stancekit.bilstm.BiLstmTrainer;
import io.github.stancekit.calibration.Calibrator;
import io.github.stancekit.calibration.Cascade;
import io.github.stancekit.encoder.EncoderTrainer;
import io.github.stancekit.evidence.EvidenceBaselines;
import io.github.stancekit.evidence.EvidenceTrainer;
import io.github.stancekit.evidence.PassageModel;
import io.github.stancekit.linear.Kernel;
import io.github.stancekit.linear.LogisticTrainer;
import io.github.stancekit.linear.Penalty;
import io.github.stancekit.linear.SvmTrainer;
import io.github.stancekit.llm.LlmModel;
import io.github.stancekit.models.Models;
import io.github.stancekit.selection.Baselines;
import io.github.stancekit.taxonomy.IndirectDetector;
import io.github.stancekit.taxonomy.Taxonomy;
import io.github.stancekit.testing.HubModels;
import io.github.stancekit.testing.MockEndpoint;
import io.github.stancekit.testing.SharedData;
import io.github.stancekit.transformer.Distillation;
import io.github.stancekit.transformer.SentenceEncoder;
import io.github.stancekit.transformer.TransformerTrainer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A small model of every kind, for {@link StanceModelContractTest}. */
final class ContractModels implements AutoCloseable {
  private static final Topic LANES = Topic.of("bike lanes");
  private static final Claim SAFE = Claim.of("Bike lanes are safe.");
  private static final List<StanceObject> ANY_TARGETS =
      List.of(LANES, SAFE, Frame.of("We love buses."), Topic.of("lanes {} %s $1 \\ \ud83d\udeb2"));
  private static final List<String> CUES = List.of("love", "hate", "weather", "today");
  private static final Dataset ONE_TARGET = rows(LabelScheme.FAVOR_AGAINST, LANES);
  private static final Dataset TWO_TARGETS = rows(LabelScheme.FAVOR_AGAINST, LANES, SAFE);

  /** A way to make one model, again and again, and the targets that it answers for. */
  record Subject(
      String name, Supplier<StanceModel> maker, List<StanceObject> targets, boolean saves) {
    Subject only(StanceObject... accepted) {
      return new Subject(name, maker, List.of(accepted), saves);
    }

    Subject unsaved() {
      return new Subject(name, maker, targets, false);
    }
  }

  private final Workspace work;
  private final String tiny;
  private final Encoder encoder;
  private final MockEndpoint server = new MockEndpoint(ContractModels::answer);

  ContractModels(Workspace work) {
    this.work = work;
    tiny = work.tinyCheckpoint("tiny").toString();
    encoder = SentenceEncoder.load(tiny);
  }

  private static Dataset rows(LabelScheme scheme, StanceObject... targets) {
    return Dataset.of(
        scheme,
        IntStream.range(0, 24)
            .mapToObj(
                i ->
                    Example.of(
                        "r" + i,
                        Query.of(
                            "We %s bike lanes. This is text %d."
                                .formatted(CUES.get(i % scheme.size()), i),
                            targets[i % targets.length]),
                        Distribution.certain(scheme, scheme.get(i % scheme.size()))))
            .toList());
  }

  private static void answer(MockEndpoint.Call call) throws Exception {
    if (call.body.path("response_format").toString().contains("quote")) {
      String label = call.text.contains("love") ? "favor" : "against";
      call.say("{\"label\": \"" + label + "\", \"quote\": \"bike lanes\"}");
    } else {
      MockEndpoint.byWords(call);
    }
  }

  List<Subject> all() {
    return Stream.of(trained(), transformers(), wrappers(), languageModels(), baselines())
        .flatMap(List::stream)
        .toList();
  }

  private List<Subject> trained() {
    Trainer bilstm = BiLstmTrainer.builder().dimension(4).hiddenUnits(4).epochs(2).build();
    return List.of(
        of("logistic", LogisticTrainer.builder().build()),
        of("logistic with L1", LogisticTrainer.builder().penalty(Penalty.L1).build()),
        of("linear SVM", SvmTrainer.builder().build()),
        of("RBF SVM", SvmTrainer.builder().kernel(Kernel.RBF).build()),
        of("polynomial SVM", SvmTrainer.builder().kernel(Kernel.POLYNOMIAL).build()),
        of("BiLSTM", bilstm),
        of("logistic for one target", () -> logistic(ONE_TARGET)).only(LANES),
        of("BiLSTM for one target", () -> bilstm.train(ONE_TARGET)).only(LANES),
        of("sentence encoder", EncoderTrainer.builder(encoder).build()),
        of("evidence by a BiLSTM", evidence().biLstm().build()),
        of("evidence by an encoder", evidence().encoder(encoder).withoutReader().build()));
  }

  private List<Subject> transformers() {
    return List.of(
        of("zero-shot", this::zeroShot),
        of(
            "classifier",
            () -> Models.builder(tiny).modelLabels(List.of("pro", "con", "none")).load()),
        of("fine-tuned", transformer().build()),
        of("adapter", transformer().adapter(2).build()),
        of("general adapter", this::general),
        of("shipped", () -> stored("shipped")),
        of("reader of the first release", () -> stored("passages")).only(LANES));
  }

  private List<Subject> wrappers() {
    Taxonomy taxonomy =
        Taxonomy.builder(LANES)
            .aspect("safety", Polarity.FAVOR, SAFE)
            .frame("loved", Frame.of("We love bike lanes."), Map.of("safety", Polarity.FAVOR))
            .build();
    return List.of(
        of("calibrated", () -> calibrated(zeroShot())),
        of("cascade", () -> cascade(zeroShot())),
        of("passages", () -> PassageModel.builder(logistic(TWO_TARGETS)).wordsOnly().build()),
        of("digests", () -> PassageModel.builder(general()).encoder(encoder).build()),
        of(
                "indirect",
                () -> IndirectDetector.builder(taxonomy, logistic(TWO_TARGETS)).build().asModel())
            .only(LANES, SAFE)
            .unsaved());
  }

  private List<Subject> languageModels() {
    return List.of(
        of("language model", () -> llm().build()),
        of("language model that quotes", () -> llm().evidence(true).build()),
        of("calibrated cascade to a language model", () -> calibrated(cascade(llm().build()))),
        of("student of a language model", this::student));
  }

  private static List<Subject> baselines() {
    return Stream.of(
            of("majority", Baselines.majority()),
            of("random", Baselines.random(1)),
            of("random evidence", EvidenceBaselines.random(1)),
            of("lead evidence", EvidenceBaselines.lead(2)),
            of("TF-IDF evidence", EvidenceBaselines.tfIdf(2)))
        .map(Subject::unsaved)
        .toList();
  }

  /** A file that holds a language model opens only with an endpoint; any other needs none. */
  StanceModel load(Subject subject, Path file) {
    return subject.name().contains("language model") ? llm().load(file) : StanceModel.load(file);
  }

  private static Subject of(String name, Supplier<StanceModel> maker) {
    return new Subject(name, maker, ANY_TARGETS, true);
  }

  private static Subject of(String name, Trainer trainer) {
    return of(name, () -> trainer.train(TWO_TARGETS));
  }

  private static StanceModel logistic(Dataset data) {
    return LogisticTrainer.builder().build().train(data);
  }

  private static EvidenceTrainer.Builder evidence() {
    return EvidenceTrainer.builder().hiddenUnits(2).epochs(1);
  }

  private TransformerTrainer.Builder transformer() {
    return TransformerTrainer.builder().base(tiny).epochs(1).batchSize(24).learningRate(0.01);
  }

  private static StanceModel stored(String kind) {
    Path folder = SharedData.root().resolve("stance-models/src/test/resources/format-1");
    return HubModels.load(() -> StanceModel.load(folder.resolve(kind + ".stance")));
  }

  private StanceModel zeroShot() {
    return Models.load(tiny);
  }

  /** The shipped models' kind: an adapter in four labels whose file turns the input checks on. */
  private StanceModel general() {
    Dataset data = rows(LabelScheme.SUPPORT_REFUTE, LANES, SAFE);
    try (StanceModel adapter = transformer().adapter(2).build().train(data)) {
      adapter.save(work.path("general.stance"));
    }
    work.editManifest("general.stance", json -> json.replace("\"NONE\"", "\"ANY_LANGUAGE\""));
    return StanceModel.load(work.path("general.stance"));
  }

  private static StanceModel calibrated(StanceModel model) {
    return Calibrator.builder().errorRate(0.2).build().calibrate(model, TWO_TARGETS);
  }

  private static StanceModel cascade(StanceModel large) {
    return Cascade.of(logistic(TWO_TARGETS), large, 0.5);
  }

  private LlmModel.Builder llm() {
    return LlmModel.builder(server.url()).modelName("mock").apiKey("");
  }

  private StanceModel student() {
    try (StanceModel teacher = llm().build()) {
      Trainer trainer = LogisticTrainer.builder().build();
      return Distillation.run(teacher, TWO_TARGETS.queries(), trainer, Progress.NONE).student();
    }
  }

  @Override
  public void close() {
    server.close();
    encoder.close();
  }
}
