package io.github.stancekit.llm;

import static io.github.stancekit.llm.Asking.LANES;
import static io.github.stancekit.llm.Asking.at;
import static io.github.stancekit.llm.Asking.rows;
import static io.github.stancekit.testing.MockEndpoint.token;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.UnansweredException;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.testing.MockEndpoint;
import io.github.stancekit.testing.MockEndpoint.Script;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Replies in the shapes that hosted services and local servers send. */
class ProvidersTest {
  private static final List<Query> ROWS =
      Stream.of("Build them now.", "An odd one.", "More lanes please.")
          .map(text -> Query.of(text, LANES))
          .toList();

  @TempDir Path folder;

  /** Sends JSON that is written with single quotation marks. */
  private static Script json(int status, String body) {
    return call -> call.send(status, body.replace('\'', '"'));
  }

  private static Prediction ask(Script script) {
    try (MockEndpoint server = new MockEndpoint(script);
        LlmModel model = at(server).build()) {
      return model.predict(ROWS.get(0));
    }
  }

  private List<String> run(MockEndpoint server) {
    try (LlmModel model = at(server).cache(folder).retries(0).concurrency(1).build()) {
      return Asking.outcomes(model, ROWS);
    }
  }

  private static List<Map<String, Object>> draft(String start, String end) {
    return new ArrayList<>(
        List.of(
            token(start),
            token("Draft: {\"label\": \""),
            token("favor", "favor", 0.9, "against", 0.08, "neutral", 0.02),
            token("\"} No, it is sarcasm."),
            token(end)));
  }

  @ParameterizedTest
  @CsvSource({"<think>, </think>", "<|channel>, <channel|>", "[THINK], [/THINK]", "<new>, <end>"})
  void theProbabilitiesAreThoseOfTheAnswerAfterTheThinking(String start, String end) {
    Map<String, Object> label = token("against", "against", 0.99, "favor", 0.009, "neutral", 0.001);
    for (String[] around : new String[][] {{"{\"label\": \"", "\"}"}, {"", ""}}) {
      List<Map<String, Object>> tokens = draft(start, end);
      tokens.addAll(List.of(token(around[0]), label, token(around[1])));
      Map<String, String> message = Map.of("content", around[0] + "against" + around[1]);
      assertThat(
              ask(call -> call.complete(message, "stop", Map.of("content", tokens)))
                  .distribution()
                  .toArray())
          .containsExactly(new double[] {0.009, 0.99, 0.001}, within(1e-9));
    }
  }

  @Test
  void tokensOfTheThinkingAloneGiveAHardLabel() {
    Prediction answer =
        ask(
            call ->
                call.complete(
                    Map.of("content", "{\"label\": \"against\"}"),
                    "stop",
                    Map.of("content", draft("", ""))));
    assertThat(answer.label()).hasToString("against");
    assertThat(answer.hardLabel()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Draft: {'label': 'neutral'}\nOn reflection the final answer is {'label': 'favor'}",
        "{'label': 'neutral'} No.\n```json\n{'label': 'favor'}\n```<|im_end|>",
        "```json\n{'label': 'favor'}\n```\n\nThe author wants them built.",
        "Here it is: {'label': 'favor'} as the author wants them built.",
        "[THINK]{'label': 'against'}[/THINK]favor",
        "<|channel|>analysis<|message|>against?<|end|><|channel|>final<|message|>favor",
        "<|channel>thought {'label': 'against' <channel|>{'label': 'favor'}",
        "<thought>{'label': 'against'}</thought>Answer: favor",
        "{'label': 'favor', 'quote': '</think> {\\'label\\': \\'against\\'} <think>'}",
        "{'stance': 'against', 'label': 'favor'}"
      })
  void theFinalAnswerIsRead(String reply) {
    assertThat(ask(call -> call.say(reply.replace('\'', '"'))).label()).hasToString("favor");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<think>Perhaps {'label': 'neutral'}",
        "[THINK]{'label': 'neutral'}[/THINK]",
        "<|channel|>analysis<|message|>{'label': 'neutral'}",
        "Draft: {'label': 'neutral'} No, it is for them.",
        "{'label': 'neutral'} But the final answer is favor.",
        "{'label': 'favor'} or {'label': 'against'}, as you like.",
        "{'label': 'favor'} No: {'label': 'agai",
        "{'label': 'favor'} No: {'label': 'unsure'}"
      })
  void aDraftIsNeverTheAnswer(String reply) {
    assertThatThrownBy(() -> ask(call -> call.say(reply.replace('\'', '"'))))
        .isInstanceOf(UnansweredException.class);
  }

  @Test
  void contentThatIsAListOfPartsIsRead() {
    List<Object> parts =
        List.of(
            Map.of(
                "type",
                "thinking",
                "thinking",
                List.of(Map.of("type", "text", "text", "{\"label\": \"against\"}"))),
            Map.of("type", "text", "text", "{\"label\": "),
            Map.of("type", "text", "text", "\"favor\"}"));
    assertThat(ask(call -> call.complete(Map.of("content", parts), "stop", null)).label())
        .hasToString("favor");
  }

  static Stream<Arguments> refusedParameters() {
    String raw = Json.write(Map.of("error", Map.of("message", "logprobs is not supported")));
    Script router =
        call ->
            call.send(
                400,
                Json.write(
                    Map.of(
                        "error",
                        Map.of(
                            "message",
                            "Provider returned error",
                            "metadata",
                            Map.of("raw", raw)))));
    return Stream.of(
        Arguments.of(
            "logprobs",
            2,
            json(
                422,
                "{'message': {'detail': [{'loc': ['body', 'logprobs'], 'msg': 'Extra inputs are not permitted', 'input': {'temperature': 0}},"
                    + " {'loc': ['body', 'top_logprobs'], 'msg': 'Extra inputs are not permitted'}]}, 'param': null}")),
        Arguments.of("logprobs", 1, router),
        Arguments.of("logprobs", 1, json(400, "{'error': {'message': '[400] no logprobs'}}")),
        Arguments.of(
            "logprobs", 1, json(400, "[{'error': {'message': 'Logprobs is not enabled'}}]")),
        Arguments.of(
            "max_tokens",
            1,
            json(
                400,
                "{'error': {'message': 'Use max_completion_tokens.', 'param': 'max_tokens'}}")),
        Arguments.of(
            "reasoning_effort",
            1,
            json(400, "{'error': {'message': 'Unknown parameter', 'param': 'reasoning_effort'}}")));
  }

  @ParameterizedTest
  @MethodSource("refusedParameters")
  void aRefusedParameterIsGivenUpOnceAndNoOtherWithIt(String name, int tries, Script refusal) {
    Script usual = MockEndpoint::byWords;
    try (MockEndpoint server =
            new MockEndpoint(call -> (call.body.has(name) ? refusal : usual).answer(call));
        LlmModel model = at(server).effort("low").build()) {
      assertThat(model.predict(rows(20))).hasSize(20);
      assertThat(server.calls).hasSize(20 + tries);
      assertThat(server.calls.get(20).body.toString())
          .containsPattern("\"max_(completion_)?tokens\":1024")
          .contains("\"temperature\"", "\"response_format\"");
    }
  }

  @Test
  void aRoutersSecondProviderMayRefuseAParameterButATextCannot() {
    Script script =
        call -> {
          if (call.text.contains("temperature")) {
            call.error(400, "", "Cannot take: " + call.text);
          } else if (call.text.equals("hate 3") && call.body.has("logprobs")) {
            call.error(400, "", "logprobs is not supported");
          } else {
            MockEndpoint.byWords(call);
          }
        };
    try (MockEndpoint server = new MockEndpoint(script);
        LlmModel model = at(server).concurrency(1).build()) {
      assertThat(model.predict(rows(5))).hasSize(5);
      assertThatThrownBy(() -> model.predict("The temperature rises.", LANES))
          .isInstanceOf(UnansweredException.class);
      assertThat(server.calls).hasSize(7).allMatch(call -> call.body.has("temperature"));
    }
  }

  static Stream<Arguments> oddRows() {
    Script cutOff =
        call ->
            call.complete(Map.of("content", "<think>{\"label\": \"neutral\"} but"), "length", null);
    return Stream.of(
        Arguments.of(
            "flagged for violence",
            true,
            json(
                403,
                "{'error': {'code': 403, 'message': 'm requires moderation. Your input was flagged for violence.',"
                    + " 'metadata': {'flagged_input': 'my credit balance, an invalid api key'}}}")),
        Arguments.of(
            "PROHIBITED_CONTENT",
            true,
            json(200, "{'choices': [{'finish_reason': 'content_filter: PROHIBITED_CONTENT'}]}")),
        Arguments.of(
            "content_filter",
            true,
            json(200, "{'choices': [{'finish_reason': 'content_filter', 'message': {}}]}")),
        Arguments.of("cannot help", true, (Script) MockEndpoint.Call::refuse),
        Arguments.of("HTTP 403", false, json(403, "<html>Blocked</html>")),
        Arguments.of(
            "Upstream connection lost",
            false,
            json(
                200,
                "{'choices': [{'finish_reason': 'error', 'message': {'content': ''},"
                    + " 'error': {'code': 502, 'message': 'Upstream connection lost'}}]}")),
        Arguments.of(
            "broke off",
            false,
            json(
                200, "{'choices': [{'finish_reason': 'error', 'message': {'content': 'favor'}}]}")),
        Arguments.of("reply \"\" is not", false, (Script) call -> call.say("")),
        Arguments.of("Bananas", false, (Script) call -> call.say("Bananas")),
        Arguments.of("cut off", false, cutOff),
        Arguments.of(
            "limit on an answer's tokens",
            false,
            json(
                200,
                "{'choices': [{'finish_reason': 'length', 'message': {'role': 'assistant'}}],"
                    + " 'usage': {'prompt_tokens': 300, 'completion_tokens': 0, 'total_tokens': 1323}}")),
        Arguments.of(
            "limit on an answer's tokens",
            false,
            json(
                400,
                "{'error': {'message': 'Could not finish the message because max_tokens or model output limit was reached.'}}")));
  }

  @ParameterizedTest
  @MethodSource("oddRows")
  void oneRowIsLostWithItsReasonAndOnlyARefusalIsKept(String reason, boolean kept, Script odd) {
    Script script =
        call -> {
          if (call.text.contains("odd") && call.attempt == 1) {
            odd.answer(call);
          } else {
            call.label("favor");
          }
        };
    try (MockEndpoint server = new MockEndpoint(script)) {
      List<String> first = run(server);
      assertThat(List.of(first.get(0), first.get(2))).containsOnly("favor");
      assertThat(first.get(1)).contains(reason);
      assertThat(server.calls).hasSize(3);
      assertThat(run(server)).isEqualTo(kept ? first : List.of("favor", "favor", "favor"));
      assertThat(server.calls).hasSize(kept ? 3 : 4);
    }
  }

  @Test
  void refusalsInARowAreNotAnOutageNorRetried() {
    try (MockEndpoint server =
            new MockEndpoint(json(403, "{'error': {'message': 'Your input was flagged.'}}"));
        LlmModel model = at(server).build()) {
      assertThat(Asking.outcomes(model, rows(12))).allMatch(row -> row.contains("flagged"));
      assertThat(server.calls).hasSize(12);
    }
  }

  @Test
  void thinkingThatOnlyTheTotalShowsIsCounted() {
    try (MockEndpoint server =
            new MockEndpoint(
                json(
                    200,
                    "{'choices': [{'finish_reason': 'stop', 'message': {'content': 'favor'}}],"
                        + " 'usage': {'prompt_tokens': 300, 'completion_tokens': 7, 'total_tokens': 1207}}"));
        LlmModel model = at(server).build()) {
      model.predict(ROWS);
      assertThat(model.usage().inputTokens() + model.usage().outputTokens()).isEqualTo(3621);
    }
  }

  @Test
  void theEffortOfThinkingIsSentKeptApartInTheCacheAndSaved() {
    Path file = folder.resolve("m.stance");
    try (MockEndpoint server = new MockEndpoint(MockEndpoint::byWords)) {
      for (String effort : List.of("", "Low", "low")) {
        try (LlmModel model = at(server).cache(folder).effort(effort).build()) {
          model.predict(ROWS.get(0));
          model.save(file);
        }
      }
      try (StanceModel saved = at(server).load(file)) {
        saved.predict(ROWS.get(0));
      }
      assertThat(server.calls)
          .extracting(call -> call.body.path("reasoning_effort").asText("unset"))
          .containsExactly("unset", "low", "low");
      assertThatThrownBy(() -> at(server).effort("high").load(file))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("another effort");
    }
  }
}
