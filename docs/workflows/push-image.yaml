# Builds and pushes the images that a commit has changed. A PreviewSource does the rest, and runs the checks.
# PLUGIN_URL is the address of your release's kubectl-preview archive for Linux.
name: Preview images
# Not pull_request, which does not run while a request has a conflict.
on:
  push:
    branches: ["**"]
permissions:
  contents: read
  id-token: write
jobs:
  push:
    runs-on: ubuntu-latest
    steps:
    - uses: actions/checkout@v5 # Add lfs or submodules here if a build reads such files.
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
        kubectl-preview build --images '111122223333.dkr.ecr.us-east-1.amazonaws.com/shop:{{service}}-{{content}}'
