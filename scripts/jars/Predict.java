import io.github.stancekit.Claim;
import io.github.stancekit.Dataset;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.linear.LogisticTrainer;
import io.github.stancekit.models.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Uses what must work with no optional jar. See scripts/check-jars. */
public final class Predict {
  public static void main(String[] args) throws IOException {
    Path samples = Path.of(args[0]);
    Topic lanes = Topic.of("bike lanes");
    String praise = "I love the new bike lanes, they are great.";
    try (StanceModel model = Models.load("default")) {
      require("the default model", favors(model.predict(praise, lanes)));
    }
    try (StanceModel model = Models.builder().evidence(true).load()) {
      Prediction answer =
          model.predict(
              Files.readString(samples.resolve("ferry-article.txt")),
              Claim.of("Northline will buy the island ferry."));
      require("an article's evidence", !answer.evidence().isEmpty());
    }
    Path file = Files.createTempFile("lanes", ".stance");
    Files.delete(file);
    Dataset rows = Dataset.read(samples.resolve("bike-lanes.csv"));
    LogisticTrainer.builder().build().train(rows).save(file);
    try (StanceModel model = Models.load(file.toString())) {
      require("a saved logistic model", favors(model.predict(praise, lanes)));
    } finally {
      Files.delete(file);
    }
  }

  private static boolean favors(Prediction answer) {
    return answer.label().polarity() == Polarity.FAVOR;
  }

  private static void require(String what, boolean right) {
    if (!right) {
      throw new AssertionError(what + " is wrong");
    }
    System.out.println(what + " is right");
  }
}
