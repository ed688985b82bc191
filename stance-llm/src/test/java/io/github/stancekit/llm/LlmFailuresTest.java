package io.github.stancekit.llm;

import static io.github.stancekit.llm.Asking.LANES;
import static io.github.stancekit.llm.Asking.at;
import static io.github.stancekit.llm.Asking.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.ModelUnavailableException;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceException;
import io.github.stancekit.UnansweredException;
import io.github.stancekit.internal.answers.Unanswered;
import io.github.stancekit.testing.MockEndpoint;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LlmFailuresTest {
  private static final String KEY = "k3y-that-must-stay-hidden";

  @ParameterizedTest
  @CsvSource({
    "401, invalid_api_key, Incorrect API key provided, STANCEKIT_LLM_KEY",
    "403, forbidden, Region not supported, rights",
    "404, model_not_found, The model `x` does not exist, option modelName",
    "400, 400, model 'x' not found, option modelName",
    "404, 404, File Not Found, check the URL",
    "429, insufficient_quota, You exceeded your current quota, no credit",
    "429, project_spend_limit_exceeded, The project reached its limit, no credit",
    "307, moved, Moved, never followed"
  })
  void aWrongKeyNameOrUrlFailsOnTheFirstRequest(
      int status, String code, String message, String cure) {
    try (MockEndpoint elsewhere = new MockEndpoint(MockEndpoint::byWords);
        MockEndpoint server =
            new MockEndpoint(
                call ->
                    call.error(status, code, message + " " + KEY, "Location", elsewhere.url()));
        LlmModel model = at(server).apiKey(KEY + "\n").build()) {
      for (List<Query> queries : List.of(rows(40), rows(1))) {
        assertThatThrownBy(() -> model.predict(queries))
            .isInstanceOf(ModelUnavailableException.class)
            .hasMessageContaining(cure)
            .hasMessageNotContaining(KEY)
            .hasNoCause();
      }
      assertThat(server.calls).hasSize(1);
      assertThat(server.calls.get(0).exchange.getRequestHeaders().getFirst("Authorization"))
          .isEqualTo("Bearer " + KEY);
      assertThat(elsewhere.calls).isEmpty();
    }
  }

  @Test
  void aClosedPortOrAWebPageIsAWrongUrl() {
    LlmModel.Builder builder;
    try (MockEndpoint server =
            new MockEndpoint(call -> call.send(200, "<html>", "Content-Type", "text/html"));
        LlmModel model = at(server).build()) {
      assertThatThrownBy(() -> model.predict(rows(9)))
          .isInstanceOf(ModelUnavailableException.class)
          .hasMessageContaining("web page");
      builder = at(server);
    }
    try (LlmModel model = builder.build()) {
      assertThatThrownBy(() -> model.predict(rows(9)))
          .isInstanceOf(ModelUnavailableException.class)
          .hasMessageContaining("check the URL");
      assertThat(model.usage().requests()).isOne();
    }
  }

  @Test
  void addressesAreReadAsPeopleTypeThemAndShowNoSecret() {
    for (String url :
        List.of("http://h:1", " HTTP://H:1/v1/ ", "http://h:1/v1/chat/completions?key=s3cret")) {
      assertThat(EndpointAddress.parse(url)).hasToString("http://h:1/v1/chat/completions");
    }
    for (String url :
        List.of("h:1/s3cret", "http://me:s3cret@h/v1", "file:///s3cret", "http://h/s3cret v1")) {
      assertThatThrownBy(() -> EndpointAddress.parse(url))
          .isInstanceOf(BadInputException.class)
          .hasMessageNotContaining("s3cret");
    }
    assertThatThrownBy(() -> new ApiKey("s3cret\nmore")).hasMessageNotContaining("s3cret");
  }

  @Test
  void passingFailuresAreRetried() {
    MockEndpoint.Script flaky =
        call -> {
          switch (call.attempt) {
            case 1 -> call.error(503, "503", "Loading model");
            case 2 -> call.breakOff(0);
            case 3 -> call.breakOff(60_000);
            case 4 -> call.send(200, "{\"choices\": [{\"mess");
            case 5 -> call.send(200, "{\"error\": {\"code\": 502, \"message\": \"upstream\"}}");
            case 6 -> call.send(502, "<html>Bad gateway</html>");
            case 7 -> call.error(500, "500", "Context size has been exceeded.");
            default -> call.label("favor");
          }
        };
    try (MockEndpoint server = new MockEndpoint(flaky);
        LlmModel model = at(server).timeout(Duration.ofSeconds(2)).retries(9).build()) {
      assertThat(model.predict("Build them.", LANES).label()).hasToString("favor");
      assertThat(server.calls).hasSizeGreaterThanOrEqualTo(8);
    }
  }

  @ParameterizedTest
  @CsvSource({"Retry-After, 1, 1000", "retry-after-ms, 250.5, 250", "Retry-After, date, 500"})
  void everyRequestWaitsAsLongAsTheServerAsks(String header, String value, long leastMillis) {
    AtomicInteger count = new AtomicInteger();
    MockEndpoint.Script limited =
        call -> {
          if (count.getAndIncrement() > 0) {
            call.label("favor");
          } else {
            String date =
                DateTimeFormatter.RFC_1123_DATE_TIME.format(
                    ZonedDateTime.now(ZoneOffset.UTC).plusSeconds(2));
            call.error(
                429,
                "rate_limit_exceeded",
                "Rate limit reached",
                header,
                value.equals("date") ? date : value);
          }
        };
    try (MockEndpoint server = new MockEndpoint(limited);
        LlmModel model = at(server).build()) {
      model.predict(rows(4));
      assertThat(server.calls.get(1).arrived - server.calls.get(0).arrived)
          .isGreaterThan(leastMillis * 1_000_000);
    }
  }

  @Test
  void aWaitOfHoursEndsTheRun() {
    try (MockEndpoint server =
            new MockEndpoint(call -> call.error(429, "", "Daily limit", "Retry-After", "7200"));
        LlmModel model = at(server).build()) {
      assertThatThrownBy(() -> model.predict(rows(9)))
          .isExactlyInstanceOf(StanceException.class)
          .hasMessageContaining("120 minutes");
    }
  }

  @Test
  void aRowThatAlwaysFailsIsSetAsideButAnOutageStopsTheRun() {
    MockEndpoint.Script script =
        call -> {
          int row = Integer.parseInt(call.text.substring(5));
          if (row == 3 || row >= 20) {
            call.error(500, "server_error", "Oops");
          } else {
            MockEndpoint.byWords(call);
          }
        };
    try (MockEndpoint server = new MockEndpoint(script);
        LlmModel model = at(server).retries(2).concurrency(1).build()) {
      List<Optional<Prediction>> answers = new Unanswered().predict(model, rows(10));
      assertThat(answers).filteredOn(Optional::isEmpty).hasSize(1);
      assertThat(answers.get(3)).isEmpty();
      assertThat(server.calls).hasSize(12);
      assertThatThrownBy(() -> model.predict(rows(200).subList(10, 200)))
          .isExactlyInstanceOf(StanceException.class)
          .hasMessageContaining("keeps failing: HTTP 500");
      assertThat(server.calls).hasSize(12 + 10 + 5 * 3);
    }
  }

  @Test
  void parametersThatAModelRefusesAreGivenUp() {
    MockEndpoint.Script fussy =
        call -> {
          for (String name : List.of("temperature", "max_tokens", "response_format")) {
            if (call.body.has(name)) {
              call.error(
                  400,
                  "unsupported_parameter",
                  "Unsupported parameter: '" + name + "' is not supported with this model.");
              return;
            }
          }
          if (call.body.has("logprobs")) {
            call.error(403, "", "You are not allowed to request logprobs from this model");
          } else {
            call.say("favor");
          }
        };
    try (MockEndpoint server = new MockEndpoint(fussy);
        LlmModel model = at(server).build()) {
      assertThat(model.predict(rows(10))).allMatch(Prediction::hardLabel);
      assertThat(server.calls).hasSize(14);
      assertThat(server.calls.get(13).body.path("max_completion_tokens").asInt()).isEqualTo(1024);
    }
  }

  @Test
  void aTextPastTheContextIsReported() {
    String longText = "The lanes on Mill Street are wide. ".repeat(1000);
    List<MockEndpoint.Script> servers =
        List.of(
            call ->
                call.error(
                    400,
                    "context_length_exceeded",
                    "This model's maximum context length is 4097 tokens."),
            call ->
                call.error(
                    400,
                    "400",
                    "request (8113 tokens) exceeds the available context size (1024 tokens), try increasing it"),
            call ->
                call.error(
                    429, "rate_limit_exceeded", "Request too large for gpt on tokens per min"),
            call -> {
              call.promptTokens = 9000;
              call.complete(Map.of("content", "{\"la"), "length", null);
            },
            call -> {
              call.promptTokens = 2048;
              call.label("favor");
            });
    for (MockEndpoint.Script script : servers) {
      try (MockEndpoint server = new MockEndpoint(script);
          LlmModel told = at(server).contextTokens(4096).build();
          LlmModel model = at(server).build()) {
        for (LlmModel each : List.of(told, model)) {
          assertThatThrownBy(() -> each.predict(longText, LANES))
              .isInstanceOf(UnansweredException.class)
              .hasMessageContaining("too long");
        }
        assertThat(server.texts()).containsExactly(longText);
      }
    }
  }
}
