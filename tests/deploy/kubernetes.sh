#!/usr/bin/env bash
# A real API server accepts deploy/kubernetes, and its controllers make pods that meet the
# restricted security standard. No node runs them, so the Jobs' commands are run here.

# shellcheck source=lib/common.sh
source "$(dirname "$0")/lib/common.sh"

need_binary
need "conda-forge's kubernetes-server" kube-apiserver kube-controller-manager
need "conda-forge's kubernetes-client" kubectl
need "conda-forge's etcd" etcd
need "Debian's openssl" openssl
need_ports 18330 18331 18332

manifests=$repository/deploy/kubernetes

start_control_plane() {
    local token etcd=http://127.0.0.1:18331
    token=$(openssl rand -hex 16)
    echo "$token,admin,1,system:masters" >"$scratch/tokens.csv"
    openssl genrsa -out "$scratch/accounts.key" 2048 2>/dev/null
    export KUBECONFIG=$scratch/kubeconfig KUBECACHEDIR=$scratch/cache
    cat >"$KUBECONFIG" <<END
current-context: test
contexts: [{name: test, context: {cluster: test, user: admin}}]
clusters: [{name: test, cluster: {server: "https://127.0.0.1:18330", certificate-authority: apiserver.crt}}]
users: [{name: admin, user: {token: "$token"}}]
END
    start etcd etcd --data-dir "$scratch/etcd" --listen-client-urls $etcd --advertise-client-urls $etcd \
        --listen-peer-urls http://127.0.0.1:18332
    start apiserver kube-apiserver --etcd-servers $etcd --bind-address 127.0.0.1 --secure-port 18330 \
        --advertise-address 127.0.0.1 --endpoint-reconciler-type none --cert-dir "$scratch" \
        --token-auth-file "$scratch/tokens.csv" --service-account-issuer https://localhost \
        --service-account-{,signing-}key-file="$scratch/accounts.key"
    wait_until 120 "the API server is ready" kubectl get --raw /readyz
    start controllers kube-controller-manager --kubeconfig "$KUBECONFIG" --secure-port 0 \
        --leader-elect=false --controllers deployment,replicaset,job,serviceaccount,horizontalpodautoscaling,disruption
    wait_until 60 "the controllers are at work" kubectl get serviceaccount default
    kubectl label namespace default pod-security.kubernetes.io/{enforce,warn}=restricted >/dev/null
}

apply() {
    kubectl apply --validate=strict --warnings-as-errors "$@"
}

# rejects WHAT MESSAGE FILE SED_SCRIPT
rejects() {
    expect_failure "$1 is rejected" "$2" apply --dry-run=server -f <(sed "$4" "$manifests/$3")
}

has_pods() {
    (($(kubectl get pods --selector "$2" -o name | wc -l) == $1))
}

budget_covers() {
    [[ $(kubectl get poddisruptionbudget nqueens -o 'jsonpath={.status.expectedPods}') == "$1" ]]
}

# pod_command JOB: the arguments of one of its pods, a line each, with a local folder as the volume.
pod_command() {
    kubectl get pods --selector "job-name=$1" -o json | jq -r --arg folder "$scratch/volume" '
        .items[0].spec.containers[0] | .volumeMounts[0].mountPath as $mount
        | .args[] | sub($mount; $folder)'
}

runs_the_jobs_commands() {
    local count merge index completions
    completions=$(kubectl get job nqueens-count -o 'jsonpath={.spec.completions}')
    mapfile -t count < <(pod_command nqueens-count)
    mapfile -t merge < <(pod_command nqueens-merge)
    # A smaller board than the manifest's.
    count[1]=12
    for ((index = 0; index < completions; index++)); do
        "$NQUEENS_BIN" "${count[@]/\$(JOB_COMPLETION_INDEX)/$index}"
    done
    expect "total of the $completions indexes for n = 12" 14200 "$("$NQUEENS_BIN" "${merge[@]}")"
}

# The documented wait, with the merge's pod marked as failed in place of a node.
stops_waiting_for_a_failed_job() {
    local ended
    ended="$(grep '^ended()' "$repository/docs/long-counts.md"); ended nqueens-merge"
    if timeout 3 bash -c "$ended"; then fail "the wait ended before the Job"; fi
    kubectl patch "$(kubectl get pods --selector job-name=nqueens-merge -o name)" --subresource status \
        --type merge --patch '{"status":{"phase":"Failed"}}' >/dev/null
    timeout 60 bash -c "$ended" >/dev/null || fail "the wait did not end with the failed Job"
    pass "the wait ends when a Job fails"
}

start_control_plane

rejects "a misspelt field" "unknown field" deployment.yaml s/readinessProbe/readynessProbe/
rejects "a selector that misses its pods" "does not match" deployment.yaml '0,/\/name: nqueens/s//\/name: other/'
rejects "a pod that may be root" PodSecurity deployment.yaml /runAsNonRoot/d
rejects "a Job without indexes" "indexed completion mode" long-count/count.yaml /completionMode/d

apply -f "$manifests"
expect "Jobs started with the service" 0 "$(kubectl get jobs -o name | wc -l)"
selector=$(kubectl get service nqueens -o json | jq -r '.spec.selector | to_entries[] | "\(.key)=\(.value)"')
wait_until 60 "the autoscaler has made two pods for the Service" has_pods 2 "$selector"
wait_until 60 "the disruption budget covers both pods" budget_covers 2
expect "preStop sleep" 5 "$(kubectl get pods -o 'jsonpath={.items[0]..preStop.sleep.seconds}')"

apply -f "$manifests/long-count"
wait_until 60 "the count has its pods" has_pods 8 job-name=nqueens-count
wait_until 60 "the merge has its pod" has_pods 1 job-name=nqueens-merge
has_pods 2 "$selector" || fail "the Service selects the Jobs' pods"
expect "variable given to a counting pod" JOB_COMPLETION_INDEX \
    "$(kubectl get pods --selector job-name=nqueens-count -o 'jsonpath={.items[0]..env[*].name}')"
runs_the_jobs_commands
stops_waiting_for_a_failed_job
