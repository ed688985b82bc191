package io.github.stancekit.internal.adapter;

import io.github.stancekit.StanceException;
import io.github.stancekit.internal.hub.PinnedModels;
import io.github.stancekit.modelfile.ModelReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The models that are in this module's jar. Each answers support, refute, comment or unrelated. */
public enum ShippedAdapter {
  DEFAULT(PinnedModels.READER),
  SMALL(PinnedModels.SMALL),
  LARGE(PinnedModels.LARGE),
  MULTILINGUAL(PinnedModels.MULTILINGUAL);

  private final PinnedModels base;

  ShippedAdapter(PinnedModels base) {
    this.base = base;
  }

  /** Finds the one with this name, unless a file or folder has the name too. */
  public static Optional<ShippedAdapter> named(String name) {
    return Arrays.stream(values())
        .filter(model -> model.name().equalsIgnoreCase(name) && !Files.exists(Path.of(name)))
        .findFirst();
  }

  public PinnedModels base() {
    return base;
  }

  /** Names the model that takes its place when a user asks with their own hypotheses. */
  public String entailmentModel() {
    return (this == DEFAULT ? PinnedModels.ZERO_SHOT : base).repository();
  }

  /** Returns the name of its resource, beside this class. */
  public String fileName() {
    return name().toLowerCase(Locale.ROOT) + ".stance";
  }

  public AdapterFile read() {
    try (InputStream in = ShippedAdapter.class.getResourceAsStream(fileName())) {
      if (in == null) {
        throw new StanceException(
            fileName()
                + " is missing from stance-models; keep the jar's resources when you shade it");
      }
      return ModelReader.read(in, fileName(), AdapterFile::read);
    } catch (IOException e) {
      throw new StanceException("cannot read " + fileName() + ": " + e, e);
    }
  }
}
