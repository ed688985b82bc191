package io.github.stancekit.internal.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.files.Hashes;
import io.github.stancekit.internal.hub.HubRepository;
import io.github.stancekit.internal.hub.HubSettings;
import io.github.stancekit.internal.hub.PinnedModels;
import io.github.stancekit.internal.runtime.Scratch;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import io.github.stancekit.serving.Serving;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The files of one transformer: in a folder, in the Hub's cache, or unpacked from a model file. */
public final class Checkpoint implements AutoCloseable {
  public static final String CONFIG = "config.json";
  public static final String TOKENIZER = "tokenizer.json";
  public static final String WEIGHTS = "model.safetensors";
  private static final String EXPORT = "model.onnx";
  private static final String EXTERNAL = "external-data-";
  private static final String SHARDS = "model.safetensors.index.json";
  private static final String STORED = "the model file";

  private final String name;
  private final Config config;
  private final Path tokenizer;
  private final Path weights;
  private final List<Path> externalData;
  private final Function<String, Optional<Path>> optionalFiles;
  private final boolean onHub;
  private final @Nullable Scratch scratch;
  private final @Nullable Adapter adapter;

  private Checkpoint(
      String name,
      Function<String[], Path> files,
      Function<String, Optional<Path>> optionalFiles,
      Serving serving,
      boolean onHub,
      @Nullable Scratch scratch) {
    this.name = name;
    this.optionalFiles = optionalFiles;
    this.onHub = onHub;
    this.scratch = scratch;
    adapter = null;
    config = Config.read(files.apply(new String[] {CONFIG}));
    tokenizer = files.apply(new String[] {TOKENIZER});
    weights =
        files.apply(
            serving
                .onnxFile()
                .map(file -> new String[] {file})
                .orElse(new String[] {WEIGHTS, "onnx/" + EXPORT, EXPORT, SHARDS}));
    if (weights.endsWith(SHARDS)) {
      throw new BadInputException(
          name
              + " has its weights in several shards, which is not supported; save it with"
              + " save_pretrained(folder, max_shard_size=\"100GB\"), and name that folder");
    }
    String beside =
        serving
            .onnxFile()
            .map(file -> file.replaceFirst("[^/\\\\]*$", ""))
            .orElse(weights.equals(tokenizer.resolveSibling(EXPORT)) ? "" : "onnx/");
    externalData =
        isExport()
            ? ExternalData.of(weights).stream()
                .map(file -> files.apply(new String[] {beside + file}))
                .toList()
            : List.of();
  }

  private Checkpoint(Checkpoint base, Adapter adapter, Config config) {
    name = base.name;
    optionalFiles = base.optionalFiles;
    onHub = base.onHub;
    scratch = base.scratch;
    tokenizer = base.tokenizer;
    weights = base.weights;
    externalData = base.externalData;
    this.adapter = adapter;
    this.config = config;
  }

  /** Returns the same files, read with an adapter merged in and with its config. */
  public Checkpoint with(Adapter adapter, Config config) {
    return new Checkpoint(this, adapter, config);
  }

  /** Opens a folder if there is one of this name, and otherwise a repository on the Hub. */
  public static Checkpoint open(String name, Serving serving) {
    if (Files.isDirectory(Path.of(name))) {
      return inFolder(name, Path.of(name), serving, null);
    }
    return onHub(name, serving);
  }

  private static Checkpoint onHub(String name, Serving serving) {
    HubRepository repository =
        PinnedModels.open(HubSettings.of(System.getenv()), name, serving.progress());
    repository.fetch(CONFIG);
    return new Checkpoint(
        repository.reference(), repository::fetch, repository::fetchIfPresent, serving, true, null);
  }

  /** Takes over a temporary folder of files, which closing the checkpoint deletes. */
  public static Checkpoint owning(Scratch scratch, String name) {
    try {
      return inFolder(name, scratch.folder(), Serving.defaults(), scratch);
    } catch (RuntimeException e) {
      scratch.close();
      throw e;
    }
  }

  private static Checkpoint inFolder(
      String name, Path folder, Serving serving, @Nullable Scratch scratch) {
    return new Checkpoint(
        name,
        files ->
            Arrays.stream(files)
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(
                    () ->
                        new BadInputException(
                            "the folder "
                                + folder
                                + " has no "
                                + String.join(" or ", files)
                                + "; give a folder saved by transformers")),
        file -> Optional.of(folder.resolve(file)).filter(Files::isRegularFile),
        serving,
        false,
        scratch);
  }

  /** Stores a Hub model as its name and commit, and any other whole. */
  public void writeTo(ModelWriter out) {
    if (onHub) {
      out.setting("repository", name);
      if (isExport()) {
        out.setting(
            "onnx_file",
            weights.toString().replace('\\', '/').replaceFirst(".*/snapshots/[0-9a-f]{40}/", ""));
      }
    } else {
      out.bytes(CONFIG, config.toString().getBytes(UTF_8))
          .file(TOKENIZER, tokenizer)
          .file(isExport() ? EXPORT : WEIGHTS, weights);
      for (int i = 0; i < externalData.size(); i++) {
        out.file(EXTERNAL + i, externalData.get(i));
      }
    }
  }

  public static Checkpoint read(ModelReader in, Serving serving) {
    if (in.has("repository")) {
      Serving.Builder fetching = Serving.builder().progress(serving.progress());
      return onHub(
          in.setting("repository"),
          (in.has("onnx_file") ? fetching.onnxFile(in.setting("onnx_file")) : fetching).build());
    }
    Scratch scratch = Scratch.create();
    try {
      for (String file : List.of(CONFIG, TOKENIZER, in.has(EXPORT) ? EXPORT : WEIGHTS)) {
        in.file(file, scratch.folder().resolve(file));
      }
      List<String> external =
          in.has(EXPORT) ? ExternalData.of(scratch.folder().resolve(EXPORT)) : List.of();
      for (int i = 0; i < external.size(); i++) {
        in.file(EXTERNAL + i, scratch.folder().resolve(external.get(i)));
      }
    } catch (RuntimeException e) {
      scratch.close();
      throw e;
    }
    return owning(scratch, STORED);
  }

  /** Returns the folder, or the Hub name with its commit. */
  public String name() {
    return name;
  }

  public Config config() {
    return config;
  }

  public Path tokenizer() {
    return tokenizer;
  }

  public Path weights() {
    return weights;
  }

  /** Finds another of the model's files, fetching it if the model is on the Hub. */
  public Optional<Path> optionalFile(String file) {
    return optionalFiles.apply(file);
  }

  public Optional<Adapter> adapter() {
    return Optional.ofNullable(adapter);
  }

  /** Returns the SHA-256 of {@link #weights}, which a download has as its name. */
  public String weightsHash() {
    try {
      String blob = HubRepository.blobName(weights);
      return onHub && blob.matches("[0-9a-f]{64}") ? blob : Hashes.sha256(weights);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + weights + ": " + e, e);
    }
  }

  /** Tells these weights from any others: a folder's by their place, size and date. */
  public String identity() throws IOException {
    return onHub || scratch != null
        ? weightsHash()
        : List.of(weights.toRealPath(), Files.size(weights), Files.getLastModifiedTime(weights))
            .toString();
  }

  /** Tells whether {@link #weights} is someone's ONNX graph and not safetensors. */
  public boolean isExport() {
    return weights.toString().endsWith(".onnx");
  }

  /** Returns the temporary folder of a model that has not been saved, and may never load again. */
  public Optional<Path> justTrainedIn() {
    return Optional.ofNullable(scratch).filter(any -> !name.equals(STORED)).map(Scratch::folder);
  }

  /** Opens the weights, first checking a cached download against the hash that it is named by. */
  public SafeTensors openWeights() throws IOException {
    if (isExport()) {
      throw new BadInputException(
          name
              + " has only an ONNX export, which can neither be trained nor run on a GPU; choose a model with "
              + WEIGHTS);
    }
    Path blob = weights.toRealPath();
    if (onHub && !HubRepository.matches(blob, HubRepository.blobName(weights))) {
      throw new BadInputException(
          "the cached download "
              + blob
              + " is damaged (its hash is wrong); delete it and run again");
    }
    return adapter == null ? new SafeTensors(weights) : new MergedTensors(weights, adapter, name);
  }

  @Override
  public void close() {
    if (scratch != null) {
      scratch.close();
    }
  }
}
