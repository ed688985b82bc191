package io.github.stancekit.examples;

import io.github.stancekit.Claim;
import io.github.stancekit.Document;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.models.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;

/**
 * Checks an article against claims with no training, and prints the passages behind each answer.
 */
public final class CheckArticle {
  private CheckArticle() {}

  public static void main(String[] args) throws IOException {
    String[] parts = Files.readString(Samples.path("ferry-article.txt")).split("\n", 2);
    Document article = Document.of(parts[0], parts[1].strip());

    try (StanceModel model = Models.builder("default").evidence(true).load()) {
      for (String claim :
          List.of(
              "Northline will buy the island ferry.",
              "The harbour is getting a new crane.",
              "Coffee prevents diabetes.")) {
        Prediction answer = model.predict(Query.of(article, Claim.of(claim)));
        System.out.println(claim + " " + answer.label());
        for (EvidenceSpan span : answer.evidence()) {
          System.out.printf(
              Locale.ROOT,
              "  paragraph %d, %d-%d: %s%n",
              span.paragraph(),
              span.start(),
              span.end(),
              span.text());
        }
      }
    }
  }
}
