package io.github.stancekit.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Example;
import io.github.stancekit.Prediction;
import io.github.stancekit.StanceModel;
import io.github.stancekit.evaluation.ConfusionMatrix;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.evidence.internal.article.Wordings;
import io.github.stancekit.evidence.internal.joint.Candidate;
import io.github.stancekit.evidence.internal.joint.EncoderTower;
import io.github.stancekit.evidence.internal.joint.JointNetwork;
import io.github.stancekit.evidence.internal.joint.Lesson;
import io.github.stancekit.internal.neural.Parameter;
import io.github.stancekit.internal.passages.TermWeights;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvidenceTrainerTest {
  private static final Dataset TRAIN = Mergers.of(120, 1);
  private static final Dataset TEST = Mergers.of(40, 2);

  private static EvidenceTrainer.Builder overEncoder() {
    return EvidenceTrainer.builder()
        .encoder(Mergers.ENCODER)
        .withoutReader()
        .hiddenUnits(16)
        .epochs(10)
        .learningRate(0.01);
  }

  private static EvidenceTrainer.Builder overBiLstm() {
    return EvidenceTrainer.builder()
        .biLstm()
        .hiddenUnits(8)
        .epochs(15)
        .learningRate(0.02)
        .candidates(Candidates.lead());
  }

  @Test
  void learnsStanceAndEvidenceTogether() {
    for (EvidenceTrainer.Builder trainer :
        List.of(
            overEncoder(), overEncoder().reader(Mergers.reader(new ArrayList<>())), overBiLstm())) {
      List<Prediction> predictions = trainer.build().train(TRAIN).predict(TEST.queries());
      assertThat(Evaluation.of(TEST, predictions).accuracy()).isGreaterThan(0.95);
      assertThat(EvidenceScores.of(TEST, predictions).f1()).isGreaterThan(0.95);
    }
  }

  @Test
  void learnsFromStanceLabelsAlone() {
    StanceModel model =
        overEncoder()
            .supervision(Supervision.STANCE_ONLY)
            .candidates(Candidates.sentences())
            .build()
            .train(TRAIN);
    assertThat(Evaluation.of(model, TEST).accuracy()).isGreaterThan(0.95);
    assertThat(model.predict(TEST.queries().get(0)).evidence()).isNotEmpty();
  }

  @Test
  void learnsFromGoldEvidenceAlone() {
    EvidenceTrainer trainer = overEncoder().supervision(Supervision.GOLD_EVIDENCE).build();
    assertThat(Evaluation.of(Candidates.gold(TEST).in(trainer.train(TRAIN)), TEST).accuracy())
        .isGreaterThan(0.95);
    Dataset unmarked =
        Dataset.of(
            Mergers.SCHEME, TRAIN.examples().stream().map(e -> e.withEvidence(List.of())).toList());
    assertThatThrownBy(() -> trainer.train(unmarked))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("gold evidence");
  }

  @Test
  void aSeedFixesTheModelAndRowsDoNotAffectEachOther() {
    EvidenceTrainer trainer = overEncoder().epochs(2).build();
    StanceModel model = trainer.train(TRAIN);
    assertThat(trainer.train(TRAIN).predict(TEST.queries()))
        .isEqualTo(TEST.queries().stream().map(model::predict).toList());
  }

  @Test
  void savesAndLoads(@TempDir Path folder) {
    Path file = folder.resolve("m.stance");
    StanceModel model = overBiLstm().epochs(1).build().train(Mergers.of(4, 1));
    model.save(file);
    assertThatThrownBy(() -> Candidates.gold(TEST).in(model).save(file))
        .hasMessageContaining("cannot be saved");
    try (StanceModel loaded = StanceModel.load(file)) {
      assertThat(loaded.predict(TEST.queries())).isEqualTo(model.predict(TEST.queries()));
      assertThat(loaded.provenance()).isEqualTo(model.provenance());
    }
  }

  @Test
  void theGradientMatchesFiniteDifferences() {
    Example example = TRAIN.examples().get(1);
    List<Candidate> candidates =
        new Inputs(
                Candidates.sentences(),
                new Wordings(Mergers.ENCODER),
                new TermWeights(List.of()),
                null)
            .of(List.of(example.query()))
            .get(0);
    Lesson lesson = new Lesson(example, candidates, new double[] {0.2, 1.1, 0, 0}, true);
    SplittableRandom random = new SplittableRandom(5);
    JointNetwork network = new JointNetwork(EncoderTower.of(candidates, 64, 6, random), 4, random);
    network.forward(candidates, null).backward(lesson, 1);
    for (Parameter parameter : network.parameters()) {
      float[] weights = parameter.toArray();
      for (int i = 0; i < Math.min(12, weights.length); i++) {
        double[] losses = new double[2];
        for (int side = 0; side < 2; side++) {
          float[] moved = weights.clone();
          moved[i] += side == 0 ? -1e-3f : 1e-3f;
          parameter.set(moved);
          losses[side] = network.forward(candidates, null).loss(lesson);
        }
        parameter.set(weights);
        assertThat((double) parameter.gradient(i / parameter.width())[i % parameter.width()])
            .isCloseTo((losses[1] - losses[0]) / 2e-3, within(5e-3));
      }
    }
  }

  @Test
  void leavesOneTargetOutAndWeighsBySize() {
    CrossTarget result = CrossTarget.evaluate(EvidenceBaselines.majority(), TRAIN);
    double right =
        result.stances().values().stream()
            .mapToDouble(e -> e.accuracy() * e.matrix().total())
            .sum();
    assertThat(result.stances()).hasSize(4);
    assertThat(result.meanStance(ConfusionMatrix::accuracy))
        .isCloseTo(right / TRAIN.size(), within(1e-12));
    assertThat(result.meanEvidence(EvidenceScores::recallAt5)).isZero();
    assertThat(
            CrossTarget.evaluate(EvidenceBaselines.tfIdf(1), TRAIN)
                .meanEvidence(EvidenceScores::recallAt5))
        .isEqualTo(1);
  }
}
