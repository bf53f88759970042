# Pushes the images of the Compose file for each commit of a pull request. A PreviewSource does the rest.
# PLUGIN_URL is the address of your release's kubectl-preview archive for Linux.
name: Preview images
on: pull_request
permissions:
  contents: read
  id-token: write
jobs:
  push:
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    steps:
    - uses: actions/checkout@v5
      with:
        # Not the default, which is a merge commit.
        ref: ${{ github.event.pull_request.head.sha }}
    - uses: aws-actions/configure-aws-credentials@v5
      with:
        role-to-assume: arn:aws:iam::111122223333:role/shop-ci
        aws-region: us-east-1
    - uses: aws-actions/amazon-ecr-login@v2
    - name: Build and push
      env:
        PLUGIN_URL: ${{ vars.PLUGIN_URL }}
      run: |
        curl --fail --silent --show-error --location "$PLUGIN_URL" | sudo tar -xz -C /usr/local/bin kubectl-preview
        kubectl-preview build --images '111122223333.dkr.ecr.us-east-1.amazonaws.com/shop:{{service}}-{{sha}}'
