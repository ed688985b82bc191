package io.github.stancekit.llm;

import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiChatResponseMetadata;
import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.llm.ChatFailure.Remedy;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;

/** Turns a whole reply into a label, its probabilities and its quotation. */
record ReplyReader(LabelScheme scheme, boolean quotes, ApiKey key) {
  /** Throws a {@link ChatFailure} if the reply does not settle on a label. */
  Coding read(ChatResponse response, Document document) {
    String reply = Objects.requireNonNullElse(response.aiMessage().text(), "");
    FinalAnswer answer = FinalAnswer.in(reply).orElseThrow(() -> noLabel(reply));
    Label label = LabelSpelling.find(scheme, answer.word()).orElseThrow(() -> noLabel(reply));
    Optional<double[]> weights =
        response.metadata() instanceof OpenAiChatResponseMetadata more && more.logProbs() != null
            ? LabelProbabilities.of(scheme, label, answer, more.logProbs())
            : Optional.empty();
    return new Coding(
        "",
        Arrays.stream(weights.orElseGet(() -> Distribution.certain(scheme, label).toArray()))
            .boxed()
            .toList(),
        weights.isEmpty(),
        quotes ? Quotation.find(answer.quote(), document) : Quotation.NONE);
  }

  private ChatFailure noLabel(String reply) {
    return new ChatFailure(
        Remedy.SKIP,
        "the model's reply "
            + Texts.quote(key.redact(reply.strip()))
            + " is not one of the labels "
            + scheme);
  }
}
