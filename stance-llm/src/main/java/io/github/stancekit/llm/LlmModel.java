package io.github.stancekit.llm;

import dev.langchain4j.model.chat.ChatModel;
import io.github.stancekit.BadInputException;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.ModelUnavailableException;
import io.github.stancekit.Prediction;
import io.github.stancekit.Progress;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.UnansweredException;
import io.github.stancekit.calibration.Cascade;
import io.github.stancekit.internal.files.CacheFolders;
import io.github.stancekit.internal.limits.Batches;
import io.github.stancekit.internal.options.Settings;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A chat model that codes texts by a {@link Codebook}. It sends each text to the server that its
 * builder was given, and to no other.
 *
 * <pre>{@code
 * try (StanceModel model = LlmModel.builder("http://127.0.0.1:8080/v1").modelName("local").build()) {
 *   Prediction p = model.predict("Rip out the bike lanes.", Topic.of("bike lanes"));
 * }
 * }</pre>
 */
public final class LlmModel implements StanceModel {
  private static final Logger LOG = LoggerFactory.getLogger(LlmModel.class);

  /** A batch ends with its slowest request, so it holds many for each thread. */
  private static final int ROWS_PER_THREAD = 16;

  private final LlmSettings settings;
  private final Coder coder;
  private final CodingPool pool;
  private final AtomicBoolean warnedOfHardLabels = new AtomicBoolean();
  private final AtomicBoolean closed = new AtomicBoolean();

  LlmModel(LlmSettings settings) {
    this.settings = settings;
    coder = new Coder(settings);
    pool = new CodingPool(coder, settings);
  }

  /** Starts a model at an OpenAI-compatible endpoint, such as {@code http://127.0.0.1:8080/v1}. */
  public static Builder builder(String url) {
    Builder builder = new Builder();
    builder.settings.address = EndpointAddress.parse(url);
    return builder;
  }

  /**
   * Starts a model on any of LangChain4j's, which keeps its own key, temperature and time limit.
   * Turn its retries off, as they escape the limits set here.
   */
  public static Builder builder(ChatModel chat) {
    Builder builder = new Builder();
    builder.settings.chat = chat;
    return builder.modelName(
        Objects.requireNonNullElse(chat.defaultRequestParameters().modelName(), ""));
  }

  /**
   * Returns the folder in which the command line keeps replies, for {@link Builder#cache}: {@code
   * llm} in {@code STANCEKIT_CACHE}, or else in {@code ~/.cache/stancekit}.
   */
  public static Path defaultCache() {
    return CacheFolders.own("llm");
  }

  /** Tells whether this is a model file with a language model, which {@link Builder#load} opens. */
  public static boolean isIn(Path file) {
    return Files.isRegularFile(file)
        && Routing.namesLlm(ModelReader.read(file, ModelReader::provenance));
  }

  /**
   * Lets a local model answer first, and passes on only the rows where its confidence is below this
   * one. It warns of a student that learned from another codebook. Closing the result closes both.
   */
  public Cascade behind(StanceModel local, double confidence) {
    if (!(confidence >= 0 && confidence <= 1)) {
      throw new BadInputException(
          "the confidence below which a row is passed on must be from 0 to 1, but is "
              + confidence);
    }
    String learned = local.provenance().get("teacher_codebook_sha256");
    if (learned != null && !learned.equals(settings.codebook.sha256())) {
      LOG.warn("The local model learned from another codebook; give the language model that one");
    }
    return Cascade.of(local, this, confidence);
  }

  @Override
  public LabelScheme scheme() {
    return settings.codebook.scheme();
  }

  /**
   * Asks about the queries side by side, and returns the answers in order. Outcomes are remembered,
   * so {@link #predictEach} finds the bad rows with no further request.
   *
   * @throws UnansweredException if a text is refused or too long, or its reply is not a label
   * @throws ModelUnavailableException if the key, name or URL is wrong, or a limit is reached
   */
  @Override
  public List<Prediction> predict(List<Query> queries) {
    List<Coding> codings = pool.code(queries);
    if (codings.stream().anyMatch(Coding::hard) && !warnedOfHardLabels.getAndSet(true)) {
      LOG.warn(
          "{} gave no log probabilities, so an answer is a hard label: its probability of 1 is no measure of confidence",
          settings.modelName);
    }
    return IntStream.range(0, queries.size())
        .mapToObj(i -> codings.get(i).prediction(scheme(), queries.get(i).document()))
        .toList();
  }

  @Override
  public Stream<Prediction> predict(Stream<Query> queries) {
    return Batches.map(queries, ROWS_PER_THREAD * settings.concurrency, this::predict);
  }

  /**
   * Estimates what the queries would cost, and sends nothing. It leaves out repeats and what the
   * cache holds, counts with OpenAI's tokenizer, and allows nothing for retries or for reasoning.
   */
  public LlmUsage estimate(Stream<Query> queries) {
    return coder.estimate(queries);
  }

  /**
   * Estimates likewise for a model that holds a language model: a calibrated one, or a cascade,
   * whose local model is run to learn which rows it would pass on.
   */
  public static LlmUsage estimate(StanceModel model, Stream<Query> queries) {
    return Routing.estimate(model, queries);
  }

  /** Returns what this model has spent since it was built. */
  public LlmUsage usage() {
    return coder.usage();
  }

  @Override
  public boolean givesEvidence() {
    return settings.quotes;
  }

  @Override
  public Map<String, String> provenance() {
    Map<String, String> provenance = new TreeMap<>();
    provenance.put("llm_model", settings.modelName);
    provenance.put("codebook_sha256", settings.codebook.sha256());
    provenance.put("prompt_sha256", coder.promptHash());
    if (!settings.effort.isEmpty()) {
      provenance.put("llm_effort", settings.effort);
    }
    return Collections.unmodifiableMap(provenance);
  }

  @Override
  public void writeTo(ModelWriter out) {
    SavedLlm.write(settings, out);
  }

  /** Waits for the requests in progress, and logs what was spent. */
  @Override
  public void close() {
    pool.close();
    LlmUsage usage = usage();
    if (!closed.getAndSet(true) && usage.inputTokens() + usage.cached() > 0) {
      LOG.info("{}: {}", settings.modelName, usage);
    }
  }

  /** Options of an {@link LlmModel}. */
  public static final class Builder {
    final LlmSettings settings = new LlmSettings();

    private Builder() {}

    /**
     * Names the model to an endpoint, in the cache and in a student's provenance. Default: a chat
     * model's own name; an endpoint needs one.
     */
    public Builder modelName(String name) {
      settings.modelName = name.strip();
      return this;
    }

    /** Default: {@link Codebook#defaults}. */
    public Builder codebook(Codebook codebook) {
      settings.codebook = codebook;
      settings.codebookGiven = true;
      return this;
    }

    /**
     * Sets an endpoint's key. Default: {@code STANCEKIT_LLM_KEY} from the environment, or else
     * {@code OPENAI_API_KEY} if the endpoint is OpenAI's own.
     */
    public Builder apiKey(String key) {
      settings.key = new ApiKey(key);
      return this;
    }

    /** Asks for the deciding passage, which becomes evidence if it is in the text. Default: no. */
    public Builder evidence(boolean wanted) {
      settings.quotes = wanted;
      return this;
    }

    /**
     * Keeps each answer and refusal in this folder, so that no later run pays for it. Default: no
     * folder.
     */
    public Builder cache(Path folder) {
      settings.cache = folder;
      return this;
    }

    /** Sets the most requests in flight, over all threads that use the model. Default: 8. */
    public Builder concurrency(int requests) {
      settings.concurrency = Settings.between("the number of requests at once", requests, 1, 512);
      return this;
    }

    /** Sets how often a request is repeated after a passing failure. Default: 6. */
    public Builder retries(int count) {
      settings.retries = Settings.between("the number of retries", count, 0, 100);
      return this;
    }

    /** Sets how long an endpoint may take over one reply. Default: two minutes. */
    public Builder timeout(Duration timeout) {
      Settings.positive("the timeout", timeout.toMillis() / 1e3);
      settings.timeout = timeout;
      return this;
    }

    /** Sets the most tokens of an endpoint's reply, its reasoning included. Default: 1,024. */
    public Builder answerTokens(int count) {
      settings.answerTokens = Settings.between("the tokens of an answer", count, 1, 1 << 20);
      return this;
    }

    /**
     * Sets how hard a reasoning model thinks, in the server's own word, such as {@code none},
     * {@code low} or {@code high}. It is sent as {@code reasoning_effort}. Default: the model's
     * own.
     */
    public Builder effort(String level) {
      settings.effort = level.strip().toLowerCase(Locale.ROOT);
      return this;
    }

    /**
     * Refuses, unsent, a text that by an estimate does not fit in this many tokens with the
     * codebook. Default: the server decides.
     */
    public Builder contextTokens(int count) {
      settings.contextTokens = Settings.between("the context", count, 1, Integer.MAX_VALUE);
      return this;
    }

    /** Stops after this many requests, retries included. With 0, only the cache answers. */
    public Builder maxRequests(long count) {
      settings.requestLimit = notNegative("requests", count);
      return this;
    }

    /** Stops before a request that is expected to take input and output past this many tokens. */
    public Builder maxTokens(long count) {
      settings.tokenLimit = notNegative("tokens", count);
      return this;
    }

    private static long notNegative(String unit, long count) {
      if (count < 0) {
        throw new BadInputException("the limit on " + unit + " must be 0 or more, but is " + count);
      }
      return count;
    }

    /** Hears of each row as its reply comes. */
    public Builder progress(Progress progress) {
      settings.progress = progress;
      return this;
    }

    /** Makes the model, which sends nothing until it is asked. The caller closes it. */
    public LlmModel build() {
      if (settings.modelName.isEmpty()) {
        throw new BadInputException("the language model has no name; give one (option modelName)");
      }
      return new LlmModel(settings.copy());
    }

    /**
     * Opens a {@code .stance} file that holds a language model, such as a calibrated one or a
     * cascade. The name and the codebook come from the file, and the server from this builder.
     */
    public StanceModel load(Path file) {
      return ModelReader.read(file, ModelReader::model, this);
    }

    /** Also hands a cascade's local model its options, such as a {@code Serving}. */
    public StanceModel load(Path file, Object localOptions) {
      return ModelReader.read(file, ModelReader::model, this, localOptions);
    }
  }
}
