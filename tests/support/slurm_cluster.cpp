#include "tests/support/slurm_cluster.h"

#include <array>
#include <cerrno>
#include <chrono>
#include <stdexcept>
#include <system_error>

#include <fmt/format.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "core/text.h"

namespace lexgrid::test {
namespace {

constexpr const char* with_daemons = "export PATH=$PATH:/usr/sbin; ";

constexpr auto configuration = R"(ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={controller_port}
SlurmdPort={node_port}
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket,cred_expire=5
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0,max_array_tasks={max_array_tasks}
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
StateSaveLocation={folder}
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
SlurmctldLogFile={folder}/slurmctld.log
SlurmdLogFile={folder}/slurmd.log
MaxArraySize={max_array_size}
ReturnToService=2
GresTypes=gpu
NodeName={host} NodeAddr=127.0.0.1 CPUs=8 Gres=gpu:2
PartitionName=main Nodes=ALL Default=YES State=UP
)";

int free_port() {
  const int probe = ::socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  EXPECT_EQ(::bind(probe, reinterpret_cast<sockaddr*>(&address), size), 0);
  ::getsockname(probe, reinterpret_cast<sockaddr*>(&address), &size);
  ::close(probe);
  return ntohs(address.sin_port);
}

/// Tells when a file is created, written or renamed in any of the folders that it watches.
class FolderWatch {
 public:
  FolderWatch() = default;
  FolderWatch(const FolderWatch&) = delete;
  FolderWatch& operator=(const FolderWatch&) = delete;
  ~FolderWatch() { ::close(descriptor_); }

  void add(const fs::path& folder) const {
    if (::inotify_add_watch(descriptor_, folder.c_str(), IN_CREATE | IN_MODIFY | IN_MOVED_TO) < 0)
      throw std::system_error(errno, std::generic_category(), "cannot watch " + folder.string());
  }

  /// Blocks until there has been a change since the last call. Returns false if the deadline comes first.
  bool wait(std::chrono::steady_clock::time_point deadline) const {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now()).count();
    pollfd watched{.fd = descriptor_, .events = POLLIN};
    if (left <= 0 || ::poll(&watched, 1, static_cast<int>(left)) <= 0) return false;
    std::array<char, 65'536> events{};
    return ::read(descriptor_, events.data(), events.size()) > 0;
  }

 private:
  int descriptor_ = ::inotify_init1(IN_CLOEXEC);
};

}  // namespace

bool SlurmCluster::is_installed() {
  return shell(std::string(with_daemons) + "for p in munged slurmctld slurmd sbatch; do command -v $p || exit 1; done")
             .status == 0;
}

SlurmCluster::SlurmCluster(std::size_t max_array_size, std::size_t max_array_tasks) {
  folder_.write("slurm.conf",
                fmt::format(configuration, fmt::arg("host", trim(shell("hostname -s").output)),
                            fmt::arg("user", trim(shell("id -un").output)), fmt::arg("folder", folder_.path().string()),
                            fmt::arg("controller_port", free_port()), fmt::arg("node_port", free_port()),
                            fmt::arg("max_array_size", max_array_size), fmt::arg("max_array_tasks", max_array_tasks)));
  folder_.write("gres.conf", "Name=gpu File=/dev/null\nName=gpu File=/dev/zero\n");
  const Finished started = shell(fmt::format(
      "{}cd {} && chmod 755 . && mkdir spool && mungekey --keyfile=$PWD/key && munged --force --key-file=$PWD/key "
      "--socket=$PWD/munge.socket --pid-file=$PWD/munged.pid --log-file=$PWD/munged.log --seed-file=$PWD/seed && "
      "slurmctld && slurmd",
      with_daemons, shell_word(folder_.path())));
  try {
    if (started.status != 0) throw std::runtime_error("Slurm did not start: " + started.errors);
    wait_until([] { return shell("sinfo --noheader --format=%t").output == "idle\n"; });
  } catch (...) {
    stop();
    throw;
  }
}

SlurmCluster::~SlurmCluster() {
  stop();
}

void SlurmCluster::stop() const {
  try {
    shell(fmt::format("scancel --me; cd {} && for p in slurmd slurmctld munged; do kill -9 $(cat $p.pid); done",
                      shell_word(folder_.path())));
  } catch (const std::exception& error) {
    ADD_FAILURE() << "Slurm may still be running: " << error.what();
  }
}

std::vector<std::string> SlurmCluster::tasks(const std::string& kind, const std::string& state) {
  const std::string listing = shell("squeue --array --noheader --format='%i %j %T'").output;
  std::vector<std::string> ids;
  for (const std::string_view line : split(listing, '\n')) {
    const auto words = split_at_spaces(line);
    if (words.size() == 3 && words[1].find(kind) != std::string::npos && words[2].starts_with(state))
      ids.emplace_back(words[0]);
  }
  return ids;
}

void SlurmCluster::wait_until(const std::function<bool()>& holds, const fs::path& folder) const {
  // The watch starts before the first test, so that no change can fall between the two.
  const FolderWatch watch;
  watch.add(folder_.path());
  if (!folder.empty()) watch.add(folder);
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(90);
  while (!holds()) {
    if (!watch.wait(deadline)) throw std::runtime_error("waited in vain for:\n" + shell("squeue; sinfo").output);
  }
}

void SlurmCluster::wait_until_empty() const {
  wait_until([] { return tasks().empty(); });
}

}  // namespace lexgrid::test
