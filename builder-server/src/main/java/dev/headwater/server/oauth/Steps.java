package dev.headwater.server.oauth;

import java.util.Map;

/** What differs from one provider's code flow to another's. */
interface Steps {
  /** The provider's name for a {@link Parameter}. */
  String nameOf(Parameter parameter);

  /** The client's id or secret, which is empty if it is not set. */
  String credential(Parameter parameter);

  /** The scopes to ask for unless others are given, as one text. */
  String scope();

  int stateLength();

  /** The request that trades the code for tokens. */
  TokenRequest tokenRequest(Map<Parameter, String> values);
}
