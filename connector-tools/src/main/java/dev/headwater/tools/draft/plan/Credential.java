package dev.headwater.tools.draft.plan;

import dev.headwater.tools.draft.plan.RequestPart.Input;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a described request must carry to be let in. */
public sealed interface Credential {
  List<Input> inputs();

  record Bearer(Input token) implements Credential {
    @Override
    public List<Input> inputs() {
      return List.of(token);
    }
  }

  record Basic(Input user, Input password) implements Credential {
    @Override
    public List<Input> inputs() {
      return List.of(user, password);
    }
  }

  /** A key in a header or the query, after a prefix that may be empty. */
  record ApiKey(boolean inHeader, String name, String prefix, Input key) implements Credential {
    @Override
    public List<Input> inputs() {
      return List.of(key);
    }
  }

  /** Without a refresh token, the client logs in as itself. */
  record OAuth(
      String tokenUrl,
      List<String> scopes,
      Input clientId,
      Input clientSecret,
      @Nullable Input refreshToken)
      implements Credential {
    @Override
    public List<Input> inputs() {
      return refreshToken == null
          ? List.of(clientId, clientSecret)
          : List.of(clientId, clientSecret, refreshToken);
    }
  }

  record Certificate(Input certificate, Input key) implements Credential {
    @Override
    public List<Input> inputs() {
      return List.of(certificate, key);
    }
  }
}
