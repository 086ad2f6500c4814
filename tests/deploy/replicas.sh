#!/usr/bin/env bash
# Two unlike replicas behind deploy/nginx act as one service, and the proxy's limits hold.

# shellcheck source=lib/common.sh
source "$(dirname "$0")/lib/common.sh"

need_binary
need "Debian's nginx" nginx
need_ports 18310 18311 18312 18313 18314

proxy=http://127.0.0.1:18310

start_replicas() {
    start first "$NQUEENS_BIN" --bind 127.0.0.1:18311 --threads 2
    first=$!
    start second "$NQUEENS_BIN" --bind 127.0.0.1:18312 --threads 1 --simd portable --cache-size 0
    second=$!
    expect_service http://127.0.0.1:18311
    expect_service http://127.0.0.1:18312
}

# start_proxy PORT SED_SCRIPT: nginx with the example, changed by that script.
start_proxy() {
    local folder=$scratch/proxy-$1
    mkdir "$folder"
    sed "s/listen 80;/listen 127.0.0.1:$1;/; $2" "$repository/deploy/nginx/nqueens.conf" >"$folder/nqueens.conf"
    cat >"$folder/nginx.conf" <<END
daemon off;
pid nginx.pid;
user $(id -un) $(id -gn);
events {}
http {
    access_log off;
    $(printf '%s_temp_path temp; ' client_body proxy fastcgi scgi uwsgi)
    add_header Replica \$upstream_addr always;
    include nqueens.conf;
}
END
    start "nginx-$1" nginx -p "$folder" -c nginx.conf -e stderr
}

# get_from PORT PATH [CURL_OPTION...]: asks the proxy until the replica on PORT answers.
# Prints the status and the ETag, and leaves the body in $scratch/body.
get_from() {
    local answer
    for _ in 1 2 3 4; do
        # Stays below the rate limit.
        sleep 0.05
        : >"$scratch/body"
        answer=$(get "$proxy$2" "${@:3}" -o "$scratch/body" -w '%header{replica} %{http_code} %header{etag}')
        if [[ $answer == "127.0.0.1:$1 "* ]]; then
            echo "${answer#* }"
            return
        fi
    done
    fail "the replica on port $1 never answered $2"
}

# same_answer PATH [CURL_OPTION...]
same_answer() {
    local head etag
    head=$(get_from 18311 "$@")
    etag=${head#200 }
    mv "$scratch/body" "$scratch/first-body"
    [[ $etag == *\"*\" ]] || fail "$*: no ETag in '$head'"
    [[ $(get_from 18312 "$@") == "$head" ]] || fail "$*: the ETags differ"
    cmp "$scratch/first-body" "$scratch/body" || fail "$*: the bodies differ"
    [[ $(get_from 18312 "$@" -H "If-None-Match: $etag") == "304 $etag" ]] || fail "$*: no 304"
    pass "$*: the same $(wc -c <"$scratch/first-body") bytes and ETag, and 304 from the other"
}

continue_each_others_pages() {
    local next='/solutions/10?limit=100' pages=0
    while [[ $next != null ]]; do
        get_from $((18311 + pages % 2)) "$next" >/dev/null
        jq -c '.solutions[]' "$scratch/body" >>"$scratch/paged"
        next=$(jq -r .next "$scratch/body")
        pages=$((pages + 1))
    done
    get "$proxy/solutions/10?format=ndjson" | cmp - "$scratch/paged" || fail "the pages differ from the whole"
    expect "boards on $pages pages from each replica in turn" 724 "$(wc -l <"$scratch/paged")"
}

# status PATH [CURL_OPTION...]
status() {
    get "$proxy$1" "${@:2}" --no-fail -o /dev/null -w '%{http_code}\n'
}

status_is() {
    [[ $(status "$2") == "$1" ]]
}

# refuses_like_the_service STATUS CODE PATH [CURL_OPTION...]
refuses_like_the_service() {
    expect "nginx's $1" "$1 application/problem+json *" "$(get "$proxy$3" "${@:4}" --no-fail \
        -o "$scratch/body" -w '%{http_code} %{content_type} %header{access-control-allow-origin}')"
    expect "its problem code" "$2" "$(jq -r .code "$scratch/body")"
}

takes_long_requests() {
    local padded
    padded="/solutions/8?format=ndjson&limit=1&blocked=$(printf 'a1,%.0s' {1..1400})a1"
    expect "statuses for a padded list, and after it" 200 "$({ status "$padded&_=[1-4]"; status '/count/[1-4]'; } | sort -u)"
    refuses_like_the_service 414 uri_too_long "$padded&queens=$padded"
    head -c 9000000 /dev/zero >"$scratch/large"
    refuses_like_the_service 413 body_too_large /check/8 --data-binary "@$scratch/large"
}

limits_connections() {
    local readers=() reader
    for _ in {1..10}; do
        stall_reader 18310
        readers+=("$reader")
    done
    expect "an eleventh connection" 429 "$(status /healthz)"
    refuses_like_the_service 429 rate_limited /healthz
    expect "the wait that another origin can read" "1 Retry-After" \
        "$(get $proxy/healthz --no-fail -o /dev/null -w '%header{retry-after} %header{access-control-expose-headers}')"
    expect "an asset meanwhile" 200 "$(status /assets/main.js)"
    expect "another client meanwhile" 200 "$(status /healthz --interface 127.0.0.2)"
    for reader in "${readers[@]}"; do exec {reader}>&-; done
    wait_until 10 "the client is served again" status_is 200 /healthz
}

limits_rate() {
    local began=$SECONDS refused
    expect "statuses for 110 requests in a row" 200 "$(status '/healthz?_=[1-110]' --interface 127.0.0.3 | sort -u)"
    ((SECONDS - began >= 5)) || fail "they were not held to 20 a second"
    refused=$(status '/healthz?_=[1-300]' --interface 127.0.0.4 --parallel --parallel-immediate \
        --parallel-max 300 --no-progress-meter | grep -c 429) || fail "300 requests at once all passed"
    pass "$refused of 300 requests at once are refused"
}

shares_a_site_under_a_prefix() {
    local proxy=http://127.0.0.1:18313 code=0 replica reader
    start third "$NQUEENS_BIN" --bind 127.0.0.1:18314 --base-path /queens
    replica=$!
    # The edit that the example describes, the site's own pages, and a proxy_pass with nginx's defaults.
    start_proxy 18313 's/:808[12] /:18314 /; s|\^/|^/queens/|
        s|^    location / {|location / { return 418; }\
            location /plain/ { proxy_http_version 1.0; proxy_pass http://127.0.0.1:18314/; }\
            location /queens/ {|'
    expect_service $proxy/queens
    expect "the site's own paths" 418 "$(status '/{blog/assets/a.png,assets/a.png,blog/metrics,metrics}' | sort -u)"
    expect "an asset under the prefix" 200 "$(status /queens/assets/main.js)"
    expect "/metrics under the prefix" 404 "$(status '/queens/{metrics,/metrics/}' | sort -u)"

    get "$proxy/plain/solutions/14?format=ndjson" --limit-rate 10M -o "$scratch/plain" 2>/dev/null &
    reader=$!
    wait_until 30 "the listing has begun" test -s "$scratch/plain"
    kill -KILL "$replica"
    wait "$reader" 2>/dev/null || code=$?
    expect "curl's exit code for a listing that was cut short in HTTP/1.0" 18 "$code"
}

survives_losing_a_replica() {
    local reader code=0
    get "$proxy/solutions/14" --limit-rate 10M -o "$scratch/listing" -D "$scratch/head" 2>/dev/null &
    reader=$!
    wait_until 30 "the listing has begun" test -s "$scratch/listing"
    if grep -q 127.0.0.1:18311 "$scratch/head"; then kill -KILL "$first"; else kill -KILL "$second"; fi
    wait "$reader" 2>/dev/null || code=$?
    expect "curl's exit code for the listing that was cut short" 18 "$code"
    expect "statuses with one replica left" 200 "$(status '/count/[1-8]' | sort -u)"
}

start_replicas
start_proxy 18310 's/:8081 /:18311 /; s/:8082 /:18312 /'
expect_service $proxy
same_answer /solutions/12
same_answer /solutions/12 -H 'Accept-Encoding: gzip'
same_answer '/solutions/16?limit=50&offset=1000&unique=true&format=text'
same_answer /count/14
same_answer '/solve/2000?seed=7'
same_answer '/puzzle/10?seed=7'
same_answer '/hints/10?queens=b4'
same_answer /trace/6
continue_each_others_pages
expect "/metrics from outside" 404 "$(status '/{metrics,metrics/,queens/metrics}' | sort -u)"
takes_long_requests
limits_connections
limits_rate
shares_a_site_under_a_prefix
survives_losing_a_replica
