package io.github.stancekit.internal.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Example;
import io.github.stancekit.Label;
import io.github.stancekit.Query;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.text.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What every trainer checks and records. */
public final class Training {
  private Training() {}

  /** Refuses data that nothing can be learned from. */
  public static void requireTrainable(Dataset data) {
    List<Label> classes =
        data.examples().stream()
            .filter(e -> e.weight() > 0)
            .map(Example::label)
            .distinct()
            .toList();
    if (classes.isEmpty()) {
      throw new BadInputException("there are no examples to train on; give labelled rows");
    }
    if (classes.size() == 1) {
      throw new BadInputException(
          "every example has the label "
              + Texts.quote(classes.get(0).name())
              + "; training needs at least two classes");
    }
  }

  /** Returns the data's target if it has only one. */
  public static Optional<StanceObject> fixedTarget(Dataset data) {
    StanceObject first = data.examples().get(0).query().target();
    return data.targets().stream().allMatch(target -> same(first, target))
        ? Optional.of(first)
        : Optional.empty();
  }

  /** Refuses a query that is not about the model's fixed target, if it has one. */
  public static void requireTarget(@Nullable StanceObject fixed, Query query) {
    if (fixed != null && !same(fixed, query.target())) {
      throw new BadInputException(
          "this model was trained only for the "
              + fixed
              + ", not for "
              + Texts.quote(query.target().text())
              + "; use that target, or another model");
    }
  }

  private static boolean same(StanceObject a, StanceObject b) {
    return a.text().equals(b.text()) || key(a).equals(key(b));
  }

  private static String key(StanceObject target) {
    return Texts.key(target.text()).replaceFirst("[.!]$", "");
  }

  /** Starts a model's provenance with the data's size and hash. The caller adds its settings. */
  public static Map<String, String> provenance(Dataset data) {
    Hasher digest = Hashing.sha256().newHasher();
    for (Example example : data.examples()) {
      List<Object> fields =
          List.of(
              example.query().document().fullText(),
              example.query().target().text(),
              example.distribution().toMap(),
              example.weight());
      digest.putBytes(Json.write(fields).getBytes(UTF_8));
      example.query().document().context().ifPresent(post -> digest.putBytes(post.getBytes(UTF_8)));
    }
    Map<String, String> provenance = new LinkedHashMap<>();
    provenance.put("examples", Integer.toString(data.size()));
    provenance.put("data_sha256", digest.hash().toString());
    return provenance;
  }
}
