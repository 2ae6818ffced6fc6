#include "tests/support/slurm_cluster.h"

#include <thread>

#include <fmt/format.h>
#include <netinet/in.h>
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

void SlurmCluster::wait_until(const std::function<bool()>& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(90);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline)
      throw std::runtime_error("waited in vain for:\n" + shell("squeue; sinfo").output);
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

void SlurmCluster::wait_until_empty() {
  wait_until([] { return tasks().empty(); });
}

}  // namespace lexgrid::test
