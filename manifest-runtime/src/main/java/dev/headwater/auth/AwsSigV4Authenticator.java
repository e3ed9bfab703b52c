package dev.headwater.auth;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.requests.Authenticator;
import dev.headwater.requests.Credentials;
import dev.headwater.run.Context;
import dev.headwater.run.Run;
import dev.headwater.template.Template;

@Component(value = "Signs each request with AWS Signature Version 4.", extension = true)
record AwsSigV4Authenticator(
    @Field("The access key's id.") Template accessKeyId,
    @Field("The secret access key.") Template secretAccessKey,
    @Field(value = "The session token of temporary credentials.", orElse = "")
        Template sessionToken,
    @Field("The region, such as us-east-1.") Template region,
    @Field("The service's signing name, such as s3 or execute-api.") Template service)
    implements Authenticator {

  @Override
  public Credentials open(Context context, Template baseUrl) {
    Run run = context.run();
    return new SigningCredentials(
        context,
        scope ->
            new AwsSigner(
                Authenticators.required(accessKeyId, "access_key_id", scope),
                Authenticators.requiredSecret(secretAccessKey, "secret_access_key", scope, run),
                Authenticators.secret(sessionToken, scope, run).strip(),
                Authenticators.required(region, "region", scope),
                Authenticators.required(service, "service", scope)));
  }
}
