# Starts a preview of the Compose file for each pull request, runs its checks, and deletes it on closing.
# If that run is lost, the TTL ends it.
# The role needs an EKS access entry whose group is bound to the Role preview-developer.
# The variable PLUGIN_URL is where you keep the linux_amd64 archive from make release.
name: Preview
on:
  pull_request:
    types: [opened, reopened, synchronize, closed]
permissions:
  contents: read
  id-token: write
concurrency:
  group: preview-${{ github.event.number }}
  cancel-in-progress: true
jobs:
  preview:
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    env:
      NAME: shop-pr-${{ github.event.number }}
      NAMESPACE: preview-demo
      IMAGES: "111122223333.dkr.ecr.us-east-1.amazonaws.com/shop:{{service}}-{{content}}"
      PLUGIN_URL: ${{ vars.PLUGIN_URL }}
    steps:
    - uses: aws-actions/configure-aws-credentials@v5
      with:
        role-to-assume: arn:aws:iam::111122223333:role/shop-ci
        aws-region: us-east-1
    - name: Connect
      run: |
        aws eks update-kubeconfig --name previews
        curl --fail --silent --show-error --location "$PLUGIN_URL" | sudo tar -xz -C /usr/local/bin kubectl-preview
    - if: github.event.action != 'closed'
      uses: actions/checkout@v5
      with:
        ref: ${{ github.event.pull_request.head.sha }}
    - if: github.event.action != 'closed'
      uses: aws-actions/amazon-ecr-login@v2
    - name: Up
      if: github.event.action != 'closed'
      run: |
        url=$(kubectl preview up "$NAME" --namespace "$NAMESPACE" --build --images "$IMAGES" --ttl 3d)
        echo "Preview: <$url>" >>"$GITHUB_STEP_SUMMARY"
    - name: Checks
      if: github.event.action != 'closed'
      run: kubectl preview wait "$NAME" --namespace "$NAMESPACE" --checks
    - name: Down
      if: github.event.action == 'closed'
      run: kubectl preview down "$NAME" --namespace "$NAMESPACE" --ignore-not-found
