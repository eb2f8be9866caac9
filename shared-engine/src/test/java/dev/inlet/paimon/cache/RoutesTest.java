package dev.inlet.paimon.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlet.table.InvalidTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutesTest {
    private static final String UUID = "0a1b2c3d-0000-4abc-8def-0123456789ab";
    private static final FileNames NAMES = new FileNames("db/t/", List.of("data-", "changelog-", "a.b+"));
    private static final String TWO = "targets:idle,near,far target.near.endpoint:n target.far.endpoint:f ";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            db/t/bucket-0/data-U-0.parquet                            | data
            db/t/day=1/bucket-12/changelog-U-31.zstd.orc              | data
            db/t/bucket-0/a.b+U-0.avro                                | data
            db/t/bucket-postpone/data--u-inlet-7-s-12-w-U-0.avro      | data
            db/t/bucket-0/data-U-0.blob                               | data
            db/t/bucket-0/data-U.managed.blob                         | data
            db/t/bucket-0/data-U-0.parquet.blobref                    | data
            db/t/bucket-0/data-U-0.parquet.index                      | file-index
            db/t/manifest/manifest-U-0                                | meta
            db/t/manifest/manifest-list-U-1                           | meta
            db/t/manifest/index-manifest-U-2                          | meta
            db/t/manifest/manifest-U-changelog-3                      | meta
            db/t/manifest/manifest-U-0.avro.sidecar                   | meta
            db/t/statistics/stat-U-0                                  | meta
            db/t/index/index-U-0                                      | bucket-index
            db/t/bucket-0/index-U-0                                   | bucket-index
            db/t/index/btree-global-index-U.index                     | global-index
            db/t/bucket-0/aXb+U-0.avro                                |
            db/t/bucket-0/other-U-0.parquet                           |
            db/t/bucket-0/my-data-U-0.parquet                         |
            db/t/bucket-0/data-1-0.parquet                            |
            db/t/bucket-0/data-U.parquet                              |
            db/t/bucket-0/data-U-0                                    |
            db/t/bucket-0/data-U-0.parquet.tmp                        |
            db/t/bucket-0/.data-U-0.parquet.U.tmp                     |
            db/t/_temporary/bucket-0/data-U-0.parquet                 |
            db/t/manifest/manifest-U-0.bak                            |
            db/t/manifest/manifest-list-U-0.avro.sidecar              |
            db/t/snapshot/snapshot-1                                  |
            db/t/snapshot/LATEST                                      |
            db/t/schema/schema-0                                      |
            db/t/changelog/changelog-1                                |
            db/t/tag/tag-x-global-index-U.index                       |
            db/t/consumer/consumer-x-global-index-U.index             |
            db/t/metadata/manifest-U-0                                |
            db/t/data-U-0.parquet                                     |
            db/t2/bucket-0/data-U-0.parquet                           |
            staging/db/t/bucket-0/data-U-0.parquet                    |
            """)
    void onlyAWholeNameThatIsWrittenOnceHasAType(String key, String type) {
        assertThat(NAMES.typeOf(key.replace("U", UUID)).map(String::valueOf).orElse(null))
                .isEqualTo(type);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            policy:read endpoint:c                                   | READ   | default | default | default
            policy:read endpoint:c enabled:false                     | READ   | origin  | origin  | origin
            policy:read endpoint:c                                   | WRITE  | origin  | origin  | origin
            policy:read,meta endpoint:c                              | EXISTS | origin  | origin  | origin
            policy:read,exists endpoint:c                            | META   | origin  | origin  | origin
            policy:Read,WRITE endpoint:c                             | WRITE  | default | default | default
            policy:read,None endpoint:c                              | READ   | origin  | origin  | origin
            policy:meta endpoint:c whitelist:meta,bucket-index       | META   | default | origin  | default
            policy:read                                              | READ   | origin  | origin  | origin
            TWO policy:read                                          | READ   | near    | near    | near
            TWO policy:read endpoint:c                               | READ   | near    | near    | near
            TWO policy:read routes:meta=near;data,bucket-index=far   | READ   | near    | far     | far
            TWO policy:read routes:data=far;data,meta=near           | READ   | near    | far     | origin
            TWO policy:read routes:meta=near;*=far whitelist:data    | READ   | origin  | far     | origin
            """)
    void theOptionsPickTheEndpoint(String options, Operation operation, String meta, String data, String index) {
        Routes routes = parse(options).routes();

        assertThat(List.of("manifest/manifest-U-0", "bucket-0/data-U-0.orc", "index/index-U-0", "snapshot/snapshot-1"))
                .map(key -> routes.targetOf(operation, "db/t/" + key.replace("U", UUID), NAMES)
                        .map(Target::name)
                        .orElse("origin"))
                .containsExactly(meta, data, index, "origin");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            enabled:yes                                   | "io-cache.enabled" must be true or false
            policy:reads endpoint:c                       | has "reads". Use any of read, meta, exists, write, none
            policy:read endpoint:c whitelist:snapshot     | "io-cache.whitelist" has "snapshot"
            policy:read endpoint:ftp://c                  | "io-cache.endpoint" must be a URL
            policy:read endpoint:http://me:secret@c       | must be a URL without a user
            policy:read endpoint:c origin.endpoint:http:// | "io-cache.origin.endpoint" must be a URL
            polcy:read endpoint:c                         | Did you mean io-cache.policy?
            endpoint:c                                    | needs io-cache.policy
            policy:read targets:near                      | needs a target
            policy:read targets:origin                    | names other than "origin"
            policy:read targets:a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q | at most 16
            policy:read target.near.endpoint:n            | does not list
            TWO policy:read target.far.regon:x            | Did you mean io-cache.target.far.region?
            TWO policy:read target.far.path-style-access:1 | must be true or false
            TWO policy:read routes:meta                   | must be rules such as
            TWO policy:read routes:meta=idle              | names "idle", which is no target with an endpoint
            """)
    void aWrongOptionIsRefused(String options, String message) {
        assertThatThrownBy(() -> parse(options).check(true))
                .isInstanceOf(InvalidTable.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret");
    }

    @Test
    void aTargetHasItsOwnSettingsOverTheOrigins() {
        Target far = parse(TWO + "policy:read routes:data=far target.far.region:r target.far.path-style-access:false")
                .routes()
                .targets()
                .get(FileType.DATA);

        assertThat(far.over(Map.of("s3.endpoint", "o", "s3.access-key", "k")))
                .isEqualTo(Map.of(
                        "s3.endpoint", "f", "s3.region", "r", "s3.path-style-access", "false", "s3.access-key", "k"));
    }

    private static CacheOptions parse(String pairs) {
        Map<String, String> options = new HashMap<>(Map.of("io-cache.enabled", "true"));
        for (String pair : pairs.replace("TWO", TWO).split(" +", -1)) {
            String[] sides = pair.split(":", 2);
            options.put("io-cache." + sides[0], sides[1]);
        }
        return new CacheOptions(options);
    }
}
