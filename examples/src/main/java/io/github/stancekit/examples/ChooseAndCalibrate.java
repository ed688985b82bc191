package io.github.stancekit.examples;

import io.github.stancekit.Dataset;
import io.github.stancekit.Prediction;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.Trainer;
import io.github.stancekit.calibration.Calibrator;
import io.github.stancekit.linear.LogisticTrainer;
import io.github.stancekit.linear.Ngrams;
import io.github.stancekit.selection.Choice;
import io.github.stancekit.selection.GridSearch;
import io.github.stancekit.selection.SearchResult;
import io.github.stancekit.selection.Setting;
import java.util.List;

/** Searches a grid by cross-validation, then trains the best choice with label sets. */
public final class ChooseAndCalibrate {
  private static final Setting<Double> C = Setting.of("C", List.of(0.1, 1.0, 10.0));
  private static final Setting<Integer> ORDER = Setting.of("order", List.of(1, 2));

  private ChooseAndCalibrate() {}

  private static Trainer trainer(Choice choice) {
    return LogisticTrainer.builder()
        .cost(choice.get(C))
        .ngrams(Ngrams.builder().order(choice.get(ORDER)).build())
        .build();
  }

  public static void main(String[] args) {
    Dataset data = Dataset.read(Samples.path("bike-lanes.csv"));
    SearchResult result =
        GridSearch.builder((choice, seed) -> trainer(choice)).vary(C).vary(ORDER).build().run(data);
    System.out.println(result);
    System.out.println("effect of bigrams: " + result.effect(ORDER, 1, 2));

    Trainer calibrated =
        Calibrator.builder().errorRate(0.1).build().after(trainer(result.best()), 0.3, 0);
    try (StanceModel model = calibrated.train(data)) {
      for (String text : List.of("The council meeting is on Tuesday.", "Those lanes, eh?")) {
        Prediction prediction = model.predict(text, Topic.of("bike lanes"));
        System.out.println(
            text
                + " "
                + prediction.labelSet().orElseThrow()
                + (prediction.abstains() ? " abstains" : ""));
      }
    }
  }
}
