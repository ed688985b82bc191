package io.github.stancekit.llm;

import static io.github.stancekit.llm.Asking.LANES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.testing.ChildJvm;
import io.github.stancekit.testing.MockEndpoint;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every key is made up. A real host's name is only parsed, and no model is built on it. */
class KeysTest {
  @ParameterizedTest
  @CsvSource({
    "https://api.openai.com/v1, true",
    "HTTPS://API.OpenAI.com, true",
    "https://eu.api.openai.com/v1, true",
    "http://api.openai.com/v1, false",
    "https://api.openai.com.example.org/v1, false",
    "https://notapi.openai.com/v1, false",
    "https://example.org/api.openai.com/v1, false",
    "https://example.org/v1?host=api.openai.com, false",
    "https://example.org#api.openai.com, false",
    "https://mine.openai.azure.com/openai/v1, false",
    "http://localhost:8080/v1, false",
    "https://127.0.0.1/v1, false",
    "http://[::1]:8080/v1, false"
  })
  void openAisKeyIsForOpenAisHostAlone(String url, boolean used) {
    EndpointAddress address = EndpointAddress.parse(url);
    assertThat(ApiKey.from(Map.of("OPENAI_API_KEY", "a"), address).headers(address))
        .isEqualTo(used ? Map.of("Authorization", "Bearer a") : Map.of());
    assertThat(
            ApiKey.from(Map.of("OPENAI_API_KEY", "a", "STANCEKIT_LLM_KEY", "b"), address)
                .headers(address))
        .containsEntry("Authorization", "Bearer b");
  }

  @Test
  void aServerOnThisMachineIsNotSentOpenAisKey() throws Exception {
    try (MockEndpoint server = new MockEndpoint(MockEndpoint::byWords)) {
      ProcessBuilder child = ChildJvm.of(Ask.class, server.url());
      child.environment().remove(ApiKey.VARIABLE);
      child.environment().put("OPENAI_API_KEY", "made-up-for-openai");
      assertThat(ChildJvm.output(child.start())).contains("favor").endsWith("exit 0");
      assertThat(server.calls.get(0).exchange.getRequestHeaders().values().toString())
          .doesNotContain("made-up", "Bearer");
    }
  }

  static final class Ask {
    private Ask() {}

    public static void main(String[] args) {
      try (LlmModel model = LlmModel.builder(args[0]).modelName("mock").build()) {
        System.out.println(model.predict("I love them.", LANES).label());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "https://mine.openai.azure.com/openai/v1, abc, true",
    "https://mine.services.ai.azure.com/models, abc, true",
    "https://gateway.example.org/openai/deployments/d, abc, true",
    "https://mine.openai.azure.com/openai/v1, eyJhbGci.made.up, false",
    "https://azure.com.example.org/v1, abc, false"
  })
  void azureGetsItsOwnHeader(String url, String key, boolean own) {
    assertThat(new ApiKey(key).headers(EndpointAddress.parse(url)).containsKey("api-key"))
        .isEqualTo(own);
  }

  @Test
  void anAzureDeploymentIsAskedInItsOwnForm() {
    try (MockEndpoint server = new MockEndpoint(MockEndpoint::byWords);
        LlmModel model =
            LlmModel.builder(server.url() + "/openai/deployments/d?api-version=2024-10-21")
                .modelName("d")
                .apiKey("made-up")
                .build()) {
      model.predict("I love them.", LANES);
      MockEndpoint.Call call = server.calls.get(0);
      assertThat(call.exchange.getRequestURI().toString())
          .endsWith("/deployments/d/chat/completions?api-version=2024-10-21");
      assertThat(call.exchange.getRequestHeaders().getFirst("api-key")).isEqualTo("made-up");
      assertThat(call.body.path("max_completion_tokens").asInt()).isEqualTo(1024);
    }
  }

  private static String echo(MockEndpoint.Call call) {
    URI asked = call.exchange.getRequestURI();
    Headers headers = call.exchange.getRequestHeaders();
    return String.join(
        " ",
        asked.getQuery().replaceAll(".*=", ""),
        headers.getFirst("Authorization").substring("Bearer ".length()),
        asked.toString());
  }

  @Test
  void keysThatTheServerRepeatsAreHiddenInEveryKindOfMessage() {
    List<MockEndpoint.Script> servers =
        List.of(
            call -> call.error(404, "", echo(call)),
            call -> call.error(400, "", echo(call)),
            call -> call.error(403, "content_filter", echo(call)),
            call -> call.send(500, echo(call)),
            call -> call.send(400, Json.write(Map.of("unheard of", echo(call)))),
            call -> call.send(200, Json.write(Map.of("error", echo(call)))),
            call -> call.complete(Map.of("refusal", echo(call)), "stop", null),
            call -> call.say(echo(call)));
    for (MockEndpoint.Script script : servers) {
      try (MockEndpoint server = new MockEndpoint(script);
          LlmModel model =
              LlmModel.builder(server.url() + "/header-s3cret?pass=query%2Fs3cret+1")
                  .modelName("mock")
                  .apiKey("header-s3cret")
                  .retries(0)
                  .build()) {
        assertThatThrownBy(() -> model.predict("Build them.", LANES))
            .hasMessageContaining("[key] [key]")
            .hasMessageNotContaining("s3cret")
            .hasNoCause();
      }
    }
  }

  @Test
  void keysThatWeAreNotToldAreKnownByTheirLook() {
    assertThat(ApiKey.NONE.redact("sk-madeup12345 at /v1?a=1&api_key=made.up&b=2, Bearer made-up"))
        .isEqualTo("[key] at /v1?a=1&api_key=[key]&b=2, Bearer [key]");
  }
}
