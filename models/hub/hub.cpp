#include "models/hub/hub.h"

#include <algorithm>
#include <array>
#include <cctype>

#include <boost/algorithm/string/replace.hpp>

#include "core/error.h"
#include "core/io/address.h"
#include "core/io/download.h"
#include "core/io/environment.h"
#include "core/io/files.h"
#include "core/io/text_file.h"
#include "core/text.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t git_hash_length = 40;
constexpr std::size_t sha256_length = 64;

// Names, commits and tags become paths in the cache, so each is checked before it is used.
bool is_hex(std::string_view text, std::size_t length) {
  return text.size() == length && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

bool is_plain_path(std::string_view path) {
  return std::ranges::all_of(split(path, '/'), [](std::string_view part) {
    return !part.empty() && !part.starts_with('.') && std::ranges::all_of(part, [](unsigned char letter) {
      return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.';
    });
  });
}

bool is_dataset(const HubName& name) {
  return name.repository.starts_with("datasets/") && std::ranges::count(name.repository, '/') == 2;
}

std::string folder_name(const HubName& name) {
  return (is_dataset(name) ? "" : "models--") + boost::replace_all_copy(name.repository, "/", "--");
}

fs::path absence_mark(const fs::path& snapshot, const std::string& file) {
  return snapshot.parent_path().parent_path() / ".no_exist" / snapshot.filename() / file;
}

struct RemoteFile {
  HttpRequest request;
  HttpResponse response;
};

RemoteFile look_up(const Hub& hub, const HubName& name, const std::string& revision, const std::string& file) {
  if (hub.offline) {
    throw Error(
        "'{}' is no folder here and is not whole in the hub's cache {}, and HF_HUB_OFFLINE forbids downloading it",
        name.repository, hub.cache.string());
  }
  const std::string url = fmt::format("{}/{}/resolve/{}/{}", hub.endpoint, name.repository,
                                      boost::replace_all_copy(revision, "/", "%2F"), file);
  RemoteFile remote{{.url = url, .bearer_token = hub.token, .timeout = hub.timeout, .credentials = hub.credentials},
                    {}};
  // A redirect within the hub, as for a renamed repository, is followed. Any other leads to the file's bytes.
  const std::string origin = hub.endpoint.substr(0, hub.endpoint.find('/', hub.endpoint.find("://") + 3));
  for (int redirects = 0; redirects < 5; ++redirects) {
    remote.response = http_head(remote.request);
    std::string next = remote.response.header("location");
    if (next.starts_with('/') && !next.starts_with("//")) next.insert(0, origin);
    const bool described = remote.response.headers.contains("x-linked-size");
    if (remote.response.status / 100 != 3 || described || !next.starts_with(origin + '/')) break;
    remote.request.url = next;
  }
  return remote;
}

void require_found(const RemoteFile& remote, const HubName& name) {
  const long status = remote.response.status;
  if (status < 400) return;
  const std::string code = remote.response.header("x-error-code");
  if (code == "RevisionNotFound") throw Error("the hub's {} has no revision '{}'", name.repository, name.revision);
  if (is_dataset(name) && (status == 401 || status == 403)) {
    throw Error("the hub's {} is gated (HTTP {}): accept its terms there, then {}", name.repository, status,
                remote.request.bearer_token.empty() ? "set HF_TOKEN" : "check that HF_TOKEN is valid and may read it");
  }
  if (code == "GatedRepo") throw Error("{} is gated: accept its terms on the hub, then set HF_TOKEN", name.repository);
  // The hub refuses a token that is no longer valid even for a public model, and says so in this header.
  const std::string said = abbreviate(repair_utf8(remote.response.header("x-error-message")), 200);
  if (status == 401 && !remote.request.bearer_token.empty() && code != "RepoNotFound") {
    throw Error(
        "the hub refused your token for {} (HTTP 401{}); renew HF_TOKEN or the saved token, or remove it, since a "
        "public model needs none",
        name.repository, said.empty() ? "" : ": " + said);
  }
  if (!is_dataset(name) && (status == 401 || status == 403 || status == 404)) {
    throw Error(
        "'{}' is no folder here and no model that the hub will serve (HTTP {}); check the name, and set "
        "HF_TOKEN if it is private",
        name.repository, status);
  }
  throw Error("cannot download {}: the server answered HTTP {}{}", remote.request.url, status,
              said.empty() ? "" : ": " + said);
}

/// The headers that describe a large file begin with "X-Linked-"; the usual ones then describe the redirect.
std::string linked_or(const HttpResponse& response, const std::string& linked, const std::string& usual) {
  return response.header(response.headers.contains(linked) || response.status != 200 ? linked : usual);
}

std::string etag_of(const RemoteFile& remote) {
  std::string etag = linked_or(remote.response, "x-linked-etag", "etag");
  if (etag.starts_with("W/")) etag.erase(0, 2);
  std::erase(etag, '"');
  if (is_hex(etag, git_hash_length) || is_hex(etag, sha256_length)) return etag;
  throw Error("{} came without a digest; is HF_ENDPOINT a model hub?", remote.request.url);
}

Download download_of(const Hub& hub, const HubName& name, const std::string& file, const RemoteFile& remote) {
  require_found(remote, name);
  const std::string etag = etag_of(remote);
  const auto size = parse_number<std::uint64_t>(linked_or(remote.response, "x-linked-size", "content-length"));
  if (!size) throw Error("{} came without a size; is HF_ENDPOINT a model hub?", remote.request.url);
  return {fmt::format("{} of {}", file, name.repository),
          remote.request,
          *size,
          etag,
          hub.cache / folder_name(name) / "blobs" / etag,
          hub.cache / ".locks" / folder_name(name) / (etag + ".lock")};
}

/// The hub's oldest models have moved to an owner, and still answer to their names without it.
std::optional<HubName> other_name_of(const HubName& name) {
  constexpr std::array<std::pair<const char*, const char*>, 6> owners{{{"bert-", "google-bert"},
                                                                       {"roberta-", "FacebookAI"},
                                                                       {"xlm-roberta-", "FacebookAI"},
                                                                       {"distilbert-", "distilbert"},
                                                                       {"distilroberta-", "distilbert"},
                                                                       {"xlnet-", "xlnet"}}};
  const std::string bare(split(name.repository, '/').back());
  for (const auto& [start, owner] : owners) {
    if (!bare.starts_with(start)) continue;
    const std::string owned = fmt::format("{}/{}", owner, bare);
    if (name.repository == bare || name.repository == owned)
      return HubName{name.repository == bare ? owned : bare, name.revision};
  }
  return std::nullopt;
}

/// Links a blob that the cache holds under the same model name with another owner, or with none.
void share_blob(const Hub& hub, const HubName& name, const Download& file) {
  const std::string ending = "--" + std::string(split(name.repository, '/').back());
  std::error_code ignored;
  for (const auto& folder : fs::directory_iterator(hub.cache, ignored)) {
    const fs::path twin = folder.path() / "blobs" / file.digest;
    if (fs::exists(file.destination) || !folder.path().string().ends_with(ending) || !fs::exists(twin, ignored))
      continue;
    create_folder(file.destination.parent_path());
    if (digest_like(file.digest, twin) == file.digest) fs::create_hard_link(twin, file.destination, ignored);
  }
}

std::optional<fs::path> snapshot_under(const Hub& hub, const HubName& name) {
  const fs::path folder = hub.cache / folder_name(name);
  const fs::path reference = folder / "refs" / name.revision;
  const std::string commit = fs::is_regular_file(reference) ? std::string(trim(read_text(reference))) : name.revision;
  fs::path snapshot = folder / "snapshots" / commit;
  if (!is_hex(commit, git_hash_length) || !fs::is_directory(snapshot)) return std::nullopt;
  return snapshot;
}

}  // namespace

std::optional<HubName> HubName::parse(const std::string& text) {
  const std::size_t at = text.find('@');
  HubName name{text.substr(0, at), at == std::string::npos ? "main" : text.substr(at + 1)};
  if (!is_plain_path(name.repository) || !is_plain_path(name.revision) ||
      std::ranges::count(name.repository, '/') > 1) {
    return std::nullopt;
  }
  return name;
}

Hub Hub::from_environment() {
  const fs::path home = folder_from_environment("HF_HOME", user_cache_folder() / "huggingface");
  const Server server = Server::from_environment("HF_ENDPOINT", "https://huggingface.co");
  Hub hub{
      .endpoint = server.url,
      .cache = folder_from_environment("HF_HUB_CACHE", folder_from_environment("HUGGINGFACE_HUB_CACHE", home / "hub")),
      .token = std::string(trim(environment_variable("HF_TOKEN").value_or(""))),
      .credentials = server.credentials};
  const fs::path saved = folder_from_environment("HF_TOKEN_PATH", home / "token");
  if (std::error_code unreadable; hub.token.empty() && fs::exists(saved, unreadable))
    hub.token = trim(read_text(saved));
  const std::string offline = lowercase(environment_variable("HF_HUB_OFFLINE").value_or(""));
  hub.offline = offline == "1" || offline == "true" || offline == "yes" || offline == "on";
  if (const auto seconds = parse_number<std::uint16_t>(environment_variable("HF_HUB_DOWNLOAD_TIMEOUT").value_or(""))) {
    hub.timeout = std::chrono::seconds(*seconds);
  }
  return hub;
}

std::optional<fs::path> Hub::cached_snapshot(const HubName& name) const {
  const auto own = snapshot_under(*this, name);
  const auto other = other_name_of(name);
  return own || !other ? own : snapshot_under(*this, *other);
}

bool Hub::is_settled(const fs::path& snapshot, const std::string& file) {
  return fs::exists(snapshot / file) || fs::exists(absence_mark(snapshot, file));
}

fs::path Hub::resolve(const HubName& name, const std::string& file) const {
  const RemoteFile remote = look_up(*this, name, name.revision, file);
  require_found(remote, name);
  const std::string commit = remote.response.header("x-repo-commit");
  if (!is_hex(commit, git_hash_length)) {
    throw Error("{} came without a commit; is HF_ENDPOINT a model hub?", remote.request.url);
  }
  return cache / folder_name(name) / "snapshots" / commit;
}

void Hub::fetch(const HubName& name, const fs::path& snapshot, const std::string& file, Reporter& reporter) const {
  if (is_settled(snapshot, file)) return;
  const RemoteFile remote = look_up(*this, name, snapshot.filename(), file);
  if (remote.response.status == 404) {
    // Only the hub's own word is kept for good: a mirror may get the file later.
    if (remote.response.header("x-error-code") == "EntryNotFound") write_atomically(absence_mark(snapshot, file), "");
    return;
  }
  const Download blob = download_of(*this, name, file, remote);
  share_blob(*this, name, blob);
  download(blob, reporter);

  const fs::path folder = (snapshot / file).parent_path();
  create_folder(folder);
  std::error_code error;
  fs::create_symlink(
      (snapshot / "../../blobs" / blob.digest).lexically_normal().lexically_relative(folder.lexically_normal()),
      snapshot / file, error);
  // Another process, or a link whose blob was deleted, may have been there first.
  if (!fs::exists(snapshot / file)) throw Error("cannot write {}: {}", (snapshot / file).string(), error.message());
}

std::string Hub::published_digest(const fs::path& file) {
  std::error_code no_link;
  const std::string blob = fs::read_symlink(file, no_link).filename();
  return is_hex(blob, git_hash_length) || is_hex(blob, sha256_length) ? blob : "";
}

void Hub::repair(const HubName& name, const fs::path& snapshot, const std::string& file, Reporter& reporter) const {
  Download blob = download_of(*this, name, file, look_up(*this, name, snapshot.filename(), file));
  blob.destination = fs::weakly_canonical(snapshot / file);
  blob.replaces = true;
  download(blob, reporter);
}

void Hub::remember(const HubName& name, const fs::path& snapshot) const {
  if (snapshot_under(*this, name) == snapshot) return;
  write_atomically(cache / folder_name(name) / "refs" / name.revision, snapshot.filename().string());
}

}  // namespace lexgrid
