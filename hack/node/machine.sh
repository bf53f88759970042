# shellcheck shell=bash disable=SC2154,SC2034
# Sourced by node and spares: what each node of host processes has. They set state, the folder of the whole cluster.

# These addresses exist only inside the cluster's namespaces.
cluster_range=10.244.0.0/20
service_range=10.96.0.0/16
dns=10.96.0.10
own_namespaces=(--mount --uts --ipc --cgroup --pid --fork --kill-child --mount-proc)

# be_machine NAME NUMBER FOLDER: chooses the node that the functions below work on. Its address is that of its bridge.
be_machine() {
  node=$1 machine=$3 address=10.244.$(($2 * 4)).1 pod_range=10.244.$(($2 * 4)).0/22
}

running() { [[ -s $machine/pid ]] && grep -qsx "$(<"$machine/pid")" "$(head -n 1 "$machine/cgroups")/cgroup.procs"; }

# These programs use less processor time when they seldom collect their garbage.
start() { GOGC=400 "${@:2}" >"$machine/log/$1.log" 2>&1 & }

await() {
  local deadline=$((SECONDS + 120))
  until "${@:2}" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || { echo "node: gave up waiting for $1; see $machine/log" >&2; exit 1; }
    sleep 0.3
  done
}

# boot COMMAND…: starts COMMAND in the cgroups that the file cgroups lists, and returns when it calls stay_up.
boot() {
  (
    while read -r cgroup; do
      mkdir -p "$cgroup"
      for file in cpuset.cpus cpuset.mems; do [[ ! -e $cgroup/$file ]] || cat "$cgroup/../$file" >"$cgroup/$file"; done
      echo $BASHPID >"$cgroup/cgroup.procs"
    done <"$machine/cgroups"
    echo $BASHPID >"$machine/pid"
    exec setsid "$@"
  ) </dev/null >"$machine/log/node.log" 2>&1 &
  until [[ -e $machine/ready ]]; do
    kill -0 $! 2>/dev/null || { tail -n 5 "$machine/log/node.log" >&2; exit 1; }
    sleep 0.3
  done
}

stay_up() {
  touch "$machine/ready"
  while :; do sleep 3600 & wait $!; done
}

# halt: ends all that boot has started, and removes its state.
halt() {
  # The ID may belong to another process after a restart of the host.
  if running; then kill -KILL "$(<"$machine/pid")"; fi
  while read -r cgroup; do
    [[ ! -d $cgroup ]] || await "its processes to end" find "$cgroup" -depth -type d -delete
  done < <(cat "$machine/cgroups" 2>/dev/null)
  rm -rf "$machine"
}

isolate() {
  local controllers controller cpu
  controllers=$(cut -d: -f2 /proc/self/cgroup)
  cpu=$(grep -w cpu <<<"$controllers")
  mount -t tmpfs tmpfs /sys/fs/cgroup
  for controller in $controllers; do
    mkdir "/sys/fs/cgroup/${controller#name=}"
    mount -t cgroup -o "${controller/name=/none,name=}" cgroup "/sys/fs/cgroup/${controller#name=}"
  done
  # The node's own programs get one cgroup beside the pods', as system.slice is on a real node.
  # Otherwise each of their threads would weigh half as much as all pods together, and starve the pods under load.
  mkdir /sys/fs/cgroup/"$cpu"/system
  echo $$ >/sys/fs/cgroup/"$cpu"/system/cgroup.procs
  # The kubelet insists on writing these settings, which the whole host shares: give it copies.
  for setting in vm/overcommit_memory vm/panic_on_oom kernel/panic kernel/panic_on_oops kernel/keys/root_max{keys,bytes}; do
    cat "/proc/sys/$setting" >"$machine/sysctl-${setting##*/}"
    mount --bind "$machine/sysctl-${setting##*/}" "/proc/sys/$setting"
  done
  mkdir -p /var/lib/cni /var/lib/kubelet
  for folder in /run /var/lib/cni /var/lib/kubelet; do mount -t tmpfs tmpfs "$folder"; done
  mkdir -p "$machine/var-log" && mount --bind "$machine/var-log" /var/log
  mount --make-rshared /
  hostname "$node"
  ip link set lo up
  ip link add cni0 type bridge
  ip address add "$address/${pod_range#*/}" dev cni0
  ip link set cni0 up
  sysctl -qw net.ipv4.ip_forward=1 net.bridge.bridge-nf-call-iptables=1
  # Each pod would add a link-local address, which a browser in here takes for a new network, and so drops its requests.
  sysctl -qew net.ipv6.conf.default.disable_ipv6=1
}

configure_kubelet() {
  mkdir -p "$machine/cni"
  cat >"$machine/cni/10-bridge.conflist" <<-JSON
	{"cniVersion": "1.0.0", "name": "pods", "plugins": [{"type": "bridge", "bridge": "cni0", "hairpinMode": true,
	  "ipam": {"type": "host-local", "ranges": [[{"subnet": "$pod_range", "gateway": "$address"}]],
	           "routes": [{"dst": "$service_range", "gw": "$address"}, {"dst": "$cluster_range", "gw": "$address"}]}}]}
	JSON
  # restrict_oom_score_adj and KubeletInUserNamespace: root here may lack CAP_SYS_RESOURCE.
  cat >"$machine/containerd.toml" <<-TOML
	version = 2
	root = "$machine/containerd"
	disabled_plugins = ["io.containerd.internal.v1.opt"]
	[plugins."io.containerd.grpc.v1.cri"]
	sandbox_image = "registry.test/pause"
	restrict_oom_score_adj = true
	disable_apparmor = true
	cni = {bin_dir = "$tools/node/lib/cni", conf_dir = "$machine/cni"}
	# Public names resolve to the stand-ins that the images script pushes.
	registry.mirrors."*".endpoint = ["https://registry.test"]
	TOML
  cat >"$machine/kubelet.yaml" <<-YAML
	apiVersion: kubelet.config.k8s.io/v1beta1
	kind: KubeletConfiguration
	featureGates: {KubeletInUserNamespace: true}
	containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
	authentication: {x509: {clientCAFile: $state/pki/ca.crt}, webhook: {enabled: false}}
	authorization: {mode: AlwaysAllow}
	clusterDNS: [$dns]
	clusterDomain: cluster.local
	resolvConf: ""
	failSwapOn: false
	evictionHard: {memory.available: 100Mi}
	imageGCHighThresholdPercent: 100
	registryPullQPS: 0
	serializeImagePulls: false
	localStorageCapacityIsolation: false
	maxPods: 250
	YAML
}

# run_kubelet FLAG…: starts containerd, the kubelet and kube-proxy, and returns when the node is ready.
run_kubelet() {
  configure_kubelet
  start containerd containerd --config "$machine/containerd.toml"
  await containerd ctr version
  start kubelet kubelet --kubeconfig "$KUBECONFIG" --config "$machine/kubelet.yaml" --node-ip "$address" --root-dir "$machine/kubelet" "$@"
  await "$node" kubectl wait --for condition=Ready "node/$node" --timeout 1s
  start proxy kube-proxy --kubeconfig "$KUBECONFIG" --cluster-cidr "$cluster_range" --iptables-localhost-nodeports=false \
    --conntrack-max-per-core 0 --conntrack-tcp-timeout-established 0 --conntrack-tcp-timeout-close-wait 0
}
