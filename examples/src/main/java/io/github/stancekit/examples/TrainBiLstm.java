package io.github.stancekit.examples;

import io.github.stancekit.Dataset;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.bilstm.BiLstmTrainer;
import java.nio.file.Path;
import java.util.List;

/** Trains a BiLSTM. Pass a GloVe or word2vec text file to start from its vectors. */
public final class TrainBiLstm {
  private TrainBiLstm() {}

  public static void main(String[] args) {
    BiLstmTrainer.Builder trainer = BiLstmTrainer.builder().hiddenUnits(32);
    if (args.length > 0) {
      trainer.vectors(Path.of(args[0]));
    }
    try (StanceModel model = trainer.build().train(Dataset.read(Samples.path("bike-lanes.csv")))) {
      for (String text :
          List.of("I love how safe the ride is.", "The council will publish a report.")) {
        System.out.println(model.predict(text, Topic.of("bike lanes")).label() + ": " + text);
      }
    }
  }
}
