version: "2"
run:
  timeout: 20m
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [neuralops.ca/preview-operator]
linters:
  enable:
  - bodyclose
  - copyloopvar
  - depguard
  - dupl
  - errorlint
  - forcetypeassert
  - ginkgolinter
  - gocyclo
  - gosec
  - nilerr
  - noctx
  - nolintlint
  - revive
  - unconvert
  - unparam
  settings:
    ginkgolinter:
      forbid-focus-container: true
    gocyclo:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
      - {name: exported}
      - {name: package-comments}
      - {name: unused-parameter}
      - {name: var-naming}
    staticcheck:
      dot-import-whitelist:
      - github.com/onsi/ginkgo/v2
      - github.com/onsi/gomega
      - neuralops.ca/preview-operator/test/harness
    # The directions that docs/architecture.md describes.
    depguard:
      rules:
        api:
          files: ["**/api/**", "!$test"]
          deny:
          - {pkg: neuralops.ca, desc: the API stands alone}
          - {pkg: sigs.k8s.io/controller-runtime, desc: the API is cheap to import}
        pure:
          files: ["**/internal/{lifecycle,workload,policy,render,rollout,diagnose,pullrequest,branch,grant,settings,usage}/**", "!$test"]
          deny:
          - {pkg: context, desc: a pure package takes no context}
          - {pkg: k8s.io/client-go, desc: a pure package takes no client}
          - {pkg: k8s.io/utils/clock, desc: a pure package takes no clock}
          - {pkg: sigs.k8s.io/controller-runtime, desc: a pure package takes no client}
          - {pkg: neuralops.ca/preview-operator/internal/converge, desc: a pure package writes nothing}
          - {pkg: neuralops.ca/preview-operator/internal/controller, desc: a pure package writes nothing}
        compose:
          files: ["**/internal/compose/**", "!$test"]
          deny:
          - {pkg: net, desc: the converter reads only through its fs.FS}
          - {pkg: os/exec, desc: the converter reads only through its fs.FS}
          - {pkg: k8s.io/client-go, desc: the converter reads only through its fs.FS}
          - {pkg: github.com/compose-spec/compose-go/v2/cli, desc: it reads the disk and the environment}
        rollout:
          files: ["**/internal/rollout/**", "!$test"]
          list-mode: strict
          allow: [$gostd]
        reconcilers:
          files: ["**/internal/controller/*/**", "!$test"]
          deny:
          - {pkg: neuralops.ca/preview-operator/internal/controller/app, desc: reconcilers meet only in the API server}
          - {pkg: neuralops.ca/preview-operator/internal/controller/expiry, desc: reconcilers meet only in the API server}
          - {pkg: neuralops.ca/preview-operator/internal/controller/source, desc: reconcilers meet only in the API server}
        expiry:
          files: ["**/internal/controller/{expiry,source,activity}/**", "!$test"]
          deny:
          - {pkg: neuralops.ca/preview-operator/internal/rollout, desc: only the app's reconciler plans}
        standalone:
          files: ["**/internal/{converge,forge,http1,settings}/**", "!$test"]
          list-mode: lax
          allow: [neuralops.ca/preview-operator/internal/forge]
          deny:
          - {pkg: neuralops.ca, desc: these know nothing of previews}
        forge:
          files: ["**/internal/forge/**", "!$test"]
          deny:
          - {pkg: k8s.io/api/, desc: a forge knows nothing of clusters}
          - {pkg: sigs.k8s.io/controller-runtime, desc: a forge knows nothing of clusters}
        readers:
          files: ["**/internal/{router,cli,doctor,actions,auth,webpage}/**", "!$test"]
          list-mode: lax
          allow:
          - neuralops.ca/preview-operator/api
          - neuralops.ca/preview-operator/internal/actions
          - neuralops.ca/preview-operator/internal/auth
          - neuralops.ca/preview-operator/internal/compose
          - neuralops.ca/preview-operator/internal/doctor
          - neuralops.ca/preview-operator/internal/http1
          - neuralops.ca/preview-operator/internal/lifecycle
          - neuralops.ca/preview-operator/internal/seal
          - neuralops.ca/preview-operator/internal/settings
          - neuralops.ca/preview-operator/internal/version
          - neuralops.ca/preview-operator/internal/webpage
          - neuralops.ca/preview-operator/internal/workload
          deny:
          - {pkg: neuralops.ca, desc: the router and the CLI go by spec and status alone}
        console:
          files: ["**/internal/console/**", "!$test"]
          deny:
          - {pkg: neuralops.ca/preview-operator/internal/controller, desc: the console meets the manager only in the API server}
          - {pkg: neuralops.ca/preview-operator/internal/converge, desc: the console writes no child}
  exclusions:
    presets: [std-error-handling]
    rules:
    # Tests run programs, read their own files and use seeded random numbers, as they must.
    - {path: "(_test\\.go|(^|/)test/)", linters: [gosec]}
