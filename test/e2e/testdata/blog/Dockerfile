ARG BASE=wordpress:6-apache
FROM $BASE AS site
ARG EDITION
COPY install.php /install.php
ENV EDITION=$EDITION

# A build that ignored its target would fail here.
FROM scratch
COPY missing /
