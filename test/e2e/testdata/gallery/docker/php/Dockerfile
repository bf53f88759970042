FROM php:8.2-fpm
RUN docker-php-ext-install pdo_mysql
COPY entrypoint.sh /usr/local/bin/
ENTRYPOINT ["entrypoint.sh"]
CMD ["php-fpm"]
