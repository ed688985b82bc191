package io.github.stancekit.examples;

import io.github.stancekit.Claim;
import io.github.stancekit.Frame;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.models.Models;
import java.util.List;

/** Finds a text's stance toward a topic, a claim and a frame, with no training. */
public final class ZeroShotStance {
  private ZeroShotStance() {}

  public static void main(String[] args) {
    String text = "Reactors are our safest way to cut emissions.";
    try (StanceModel model = Models.load("default")) {
      for (StanceObject target :
          List.of(
              Topic.of("nuclear power"),
              Claim.of("Nuclear power is too dangerous to use."),
              Frame.of("Rents are rising because too few homes are built."))) {
        System.out.println(target + ": " + model.predict(text, target));
      }
    }
  }
}
