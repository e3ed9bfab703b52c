package dev.headwater.requests;

import dev.headwater.failure.Location;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.http.Urls;
import dev.headwater.retry.Verdict;
import dev.headwater.run.Context;
import dev.headwater.template.Template;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import okhttp3.HttpUrl;

/** Applies the rules of {@link NextLinks} to pages that code sends with a client of its own. */
public final class LinkGuard {
  private final NextLinks links;
  private final Set<HttpUrl> homes = ConcurrentHashMap.newKeySet();

  public LinkGuard(Location location, List<Template> trustedHosts) {
    links = new NextLinks(location, trustedHosts);
  }

  /** A request follows a link if the page's path or token names its host. Code chose any other. */
  public Transport around(Transport network, String path, String token, Context context) {
    String given = (path + " " + token).toLowerCase(Locale.ROOT);
    return request -> {
      if (given.contains(request.url().host())) {
        return follow(request, path, network, context);
      }
      homes.add(request.url().newBuilder().encodedPath("/").query(null).build());
      return network.send(request);
    };
  }

  private Response follow(Request asked, String path, Transport network, Context context)
      throws IOException {
    HttpUrl home =
        homes.stream()
            .filter(known -> known.host().equals(asked.url().host()))
            .findAny()
            .orElse(Urls.PLACEHOLDER);
    Request request = asked.withUrl(NextLinks.keepingTls(asked.url(), home));
    HttpUrl link = request.url();
    Request anonymous = Attempts.stripped(request, path, context);
    if (!anonymous.equals(request)
        && homes.stream().noneMatch(known -> Urls.isSameParty(known, link))
        && !links.mayCarryCredentials(link, home, context)) {
      Response answer = network.send(anonymous);
      if (!links.demandsCredentials(link, answer, Verdict.byStatus(answer.status()), context)) {
        return answer;
      }
      answer.close();
    }
    return network.send(request);
  }
}
