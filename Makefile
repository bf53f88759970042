VERSION ?= 0.3.0
IMAGE_TAG_BASE ?= example.com/preview-operator
IMG ?= $(IMAGE_TAG_BASE):v$(VERSION)
BUNDLE_IMG ?= $(IMAGE_TAG_BASE)-bundle:v$(VERSION)
CATALOG_IMG ?= $(IMAGE_TAG_BASE)-catalog:v$(VERSION)
OPM_IMAGE ?= quay.io/operator-framework/opm:v1.73.0
# The container engine, Docker by default. The bundle and catalog images are built by one only if this is set.
CONTAINER_TOOL ?=
IMAGE_PLATFORMS ?= linux/amd64,linux/arm64
# Where the bundle is written and read.
BUNDLE_DIR ?= .
DIST ?= dist
# Where the release's archives will be served, for the krew manifest.
RELEASE_URL ?= https://example.com/preview-operator/v$(VERSION)
# More arguments for go test, such as -ginkgo.focus=expiry.
ARGS ?=

PREVIEW_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/preview-operator
export VERSION IMG BUNDLE_IMG CATALOG_IMG OPM_IMAGE IMAGE_PLATFORMS RELEASE_URL PREVIEW_TOOLS
export PATH := $(PREVIEW_TOOLS)/bin:$(PATH)
# Tests, linters and releases all compile alike, and as hack/common.sh does, so they share one build cache.
export CGO_ENABLED := 0
export GOFLAGS := -trimpath -gcflags=all=-dwarf=false
# Not in .SHELLFLAGS, which macOS's make ignores.
SHELL := /usr/bin/env bash -euo pipefail
.SILENT:
.PHONY: $(shell sed -n 's/^\([a-z0-9-]*\):.*/\1/p' Makefile)

began := $(shell date +%s)
envtest = KUBEBUILDER_ASSETS=$$(hack/install envtest)
# The compiler, vet and the longest suite are faster when they seldom collect their garbage.
roomy = GOGC=400 GOMEMLIMIT=1500MiB
engine = $(or $(CONTAINER_TOOL),docker)
olm_image = CONTAINER_TOOL='$(CONTAINER_TOOL)' BUNDLE_DIR='$(BUNDLE_DIR)' DIST='$(DIST)' hack/olm-image
with_image = sed 's|example.com/preview-operator:latest|$(IMG)|'

help: ## List the targets.
	awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  %-16s %s\n", $$1, $$2 } /^##@/ { print substr($$0, 5) }' Makefile

##@ Try and test

demo: ## Install through OLM on the project's own cluster, and show a Compose project and a preview's life.
	hack/cluster up --demo
	hack/cluster exec hack/demo

# Only these groups have goroutines of ours. The race detector would slow the others down and find nothing.
concurrent = ./internal/front/... ./internal/remote/... ./internal/manager/... ./internal/helper/...
sequential = ./test/chaos ./test/upgrade $$(go list ./api/... ./internal/... | grep -vxF "$$(go list $(concurrent))")
# make lint vets the packages. A cached result would not do: the fault test runs a program whose source go test does not track.
go_test = go test -vet=off -count 1 -timeout 30m

# go list compiles everything first, so that the parts do not compile the same libraries at once.
test: ## Run the tests that need no pods, the concurrent code under the race detector.
	$(roomy) CGO_ENABLED=1 go list -race -export -deps -test $(concurrent) >/dev/null
	$(roomy) go list -export -deps -test $(sequential) ./cmd github.com/onsi/ginkgo/v2/ginkgo >/dev/null
	$(envtest) $(MAKE) --no-print-directory $(if $(filter output-sync,$(.FEATURES)),--output-sync) -k -j2 test-manager test-concurrent test-sequential
	echo "ok  	make test	$$(($$(date +%s) - $(began)))s"

# The longest suite runs in several processes, on one API server. ARGS is for go test, which runs one.
test-manager:
	$(roomy) CGO_ENABLED=1 $(if $(ARGS),$(go_test) -race ./internal/manager $(ARGS),$$(CGO_ENABLED=0 go tool -n ginkgo) -race -vet=off -procs 4 -succinct -no-color -timeout 30m ./internal/manager)

test-concurrent:
	CGO_ENABLED=1 $(go_test) -race -p 2 $$(go list $(concurrent) | grep -v '/internal/manager$$') $(ARGS)

test-sequential:
	$(go_test) -p 3 $(sequential) $(ARGS)

# The specs wait more than they work, so several run at a time. ARGS is for go test, which runs one.
test-e2e: cluster ## Run the tests that need pods, OLM or a browser. SEED repeats an order.
	hack/install helm e2e released snapshot-crd >/dev/null
	rm -f dist/e2e-failures.txt
	hack/cluster exec $(if $(ARGS),$(go_test) ./test/e2e -v -ginkgo.v $(SEED:%=-ginkgo.seed %) $(ARGS),go tool ginkgo -v -vet=off -procs 6 $(SEED:%=-seed %) -timeout 60m ./test/e2e) || \
	  { cat dist/e2e-failures.txt; exit 1; }
	$(envtest) $(go_test) ./test/sequences $(SEED:%=-ginkgo.seed %) $(ARGS)

test-chaos: cluster ## Run the fault test, and the tests for lost data, for longer. SEED repeats a run.
	$(envtest) go test -count 1 -timeout 3h ./test/chaos -v -ginkgo.v -ginkgo.timeout 3h -rounds 5 -previews 400 -steps 1500 -seed $(or $(SEED),$$RANDOM)
	$(envtest) go test -count 1 -timeout 2h ./test/sequences -ginkgo.timeout 2h -sequences 400 -ginkgo.seed $(or $(SEED),$$RANDOM)
	hack/install helm
	hack/cluster exec go test -count 1 -timeout 2h ./test/e2e -v -ginkgo.v -ginkgo.timeout 2h -ginkgo.label-filter durability -rounds 25 -ginkgo.seed $(or $(SEED),$$RANDOM)

fuzz: ## Fuzz each parser for FUZZTIME.
	grep -rHoE '^func Fuzz[A-Za-z]+' internal | while IFS=': ' read -r file _ name; do \
	  go test "./$${file%/*}" -run '^$$' -fuzz "^$$name$$" -fuzztime $(or $(FUZZTIME),20s); done

bench: bench-manager bench-cluster ## Measure all that docs/performance.md reports.

bench-manager: ## Measure the manager against a bare API server.
	$(envtest) go test ./test/bench -run '^$$' -bench '$(or $(BENCH),.)' -benchtime 1x -timeout 2h $(ARGS)

bench-cluster: cluster ## Measure the router, waking and start-up with real pods.
	hack/install e2e
	hack/cluster exec go test ./test/bench/cluster -run '^$$' -bench '$(or $(BENCH),.)' -benchtime 1x -timeout 2h $(ARGS)

# golangci-lint's results hold paths. Those of another checkout, which may be gone, would hide its nolint comments.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/lint-cache
lint: ## Run go vet, golangci-lint, shellcheck and actionlint.
	hack/install lint
	$(roomy) go vet ./api/... ./cmd/... ./internal/...
	golangci-lint run
	for module in test/shop test/e2e/testdata/ledger hack/tools/disks hack/tools/image hack/tools/network-policies; do (cd $$module && golangci-lint run); done
	shellcheck -x -P SCRIPTDIR $$(grep -rlI '^#!/usr/bin/env bash' hack .ci)
	actionlint .github/workflows/*.yaml docs/workflows/*.yaml

cluster: ## Start the project's own cluster. hack/cluster exec CMD runs a command against it.
	hack/cluster up

cluster-down: ## Remove that cluster.
	hack/cluster down

##@ Develop

build: ## Build the manager, the router, the console, the helper, archive and kubectl-preview into bin.
	for program in manager router console helper archive kubectl-preview; do hack/build $$program bin; done

generate: ## Write the deep copies, the CRDs, the Roles and the API reference.
	hack/generate

manifests: generate

check-generated: ## Fail if a generated file is out of date.
	before=$$(git ls-files -coz --exclude-standard | xargs -0 cksum); $(MAKE) generate bundle; go mod tidy; \
	  diff <(echo "$$before") <(git ls-files -coz --exclude-standard | xargs -0 cksum)

##@ Use your current kube context

install: ## Install the CRDs.
	kubectl apply -k config/crd

uninstall: ## Delete the CRDs, and with them every preview in the cluster.
	kubectl delete --ignore-not-found -k config/crd

run: ## Run the manager here, for WATCH_NAMESPACE, which is created if need be.
	hack/build manager bin
	[[ -z $${WATCH_NAMESPACE:-} ]] || kubectl get namespace "$$WATCH_NAMESPACE" &>/dev/null || kubectl create namespace "$$WATCH_NAMESPACE" || true
	exec bin/manager $(ARGS)

deploy-demo: ## Install IMG into preview-demo, without OLM.
	kubectl kustomize config/demo | $(with_image) | kubectl apply -f -

undeploy-demo: ## Remove it, but leave the namespace and the CRDs.
	kubectl delete --ignore-not-found -n preview-demo -k config/operator

##@ Ship

image-push: ## Build IMG for IMAGE_PLATFORMS and push it, with no container engine.
	hack/image -push $(IMG)

docker-build: ## Build IMG from the Dockerfile, for this machine.
	$(engine) build --build-arg VERSION=v$(VERSION) -t $(IMG) .

docker-push: ## Push IMG.
	$(engine) push $(IMG)

docker-buildx: ## Build IMG from the Dockerfile for IMAGE_PLATFORMS, and push it.
	docker buildx build --push --platform $(IMAGE_PLATFORMS) --build-arg VERSION=v$(VERSION) -t $(IMG) .

bundle: ## Write and validate the OLM bundle for IMG and VERSION.
	hack/bundle $(BUNDLE_DIR)

bundle-build: ## Build BUNDLE_IMG from it, for amd64 and arm64.
	$(olm_image) build bundle

bundle-push: ## Push BUNDLE_IMG.
	$(olm_image) push bundle

catalog-build: ## Build CATALOG_IMG, a file-based catalog of that bundle, for IMAGE_PLATFORMS.
	hack/catalog $(BUNDLE_DIR) $(DIST)
	$(olm_image) build catalog

catalog-push: ## Push CATALOG_IMG.
	$(olm_image) push catalog

publish: ## Push the operator, bundle and catalog images below IMAGE_TAG_BASE, leaving the committed bundle alone.
	PUSH_FOLLOWS=1 $(MAKE) image-push bundle bundle-build bundle-push catalog-build catalog-push BUNDLE_DIR=$(DIST)

chart: ## Package the Helm chart into dist.
	hack/chart $(DIST)

release: ## Put all that VERSION ships into dist.
	hack/release $(DIST)
